//! Compiles `Source` into the desktop program and the tests. `warren pdx` does so for the Playdate.

fn main() {
    #[cfg(feature = "desktop")]
    warren_assets::embed();
}
