//! The public `platform` and `gfx` layers, as another game would use them.

mod drawing;
mod save;
mod shapes;

/// The archive of a `Source` folder with these files in it, or the whole of the error.
fn build(files: &[(&str, &[u8])]) -> Result<Vec<u8>, String> {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in files {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, bytes).unwrap();
    }
    warren_assets::build_images_and_maps(folder.path()).map_err(|error| format!("{error:#}"))
}
