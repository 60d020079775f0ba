//! Tells the `warren` command's build script where this package's source is, for `warren new`.

fn main() {
    let folder = std::env::var("CARGO_MANIFEST_DIR").unwrap_or_default();
    println!("cargo::metadata=package_dir={folder}");
    println!("cargo::rerun-if-changed=build.rs");
}
