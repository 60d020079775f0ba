//! The public `platform` and `gfx` layers, as another game would use them.

mod drawing;
mod maps;
mod save;
mod shapes;

use warren_assets::MapNotes;

/// The archive of a `Source` folder with these files in it, or the whole of the error.
fn build(files: &[(&str, &[u8])]) -> Result<Vec<u8>, String> {
    build_noting(files, &mut MapNotes::default())
}

fn build_noting(files: &[(&str, &[u8])], notes: &mut MapNotes) -> Result<Vec<u8>, String> {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in files {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, bytes).unwrap();
    }
    warren_assets::build_images_and_maps(folder.path(), notes).map_err(|error| format!("{error:#}"))
}
