//! Builds a game as a web page: the files of warren's `support/web/page`, the game compiled to
//! WebAssembly, and its assets and sounds.

mod coder;
mod server;
mod sounds;

use std::path::PathBuf;

use anyhow::{Context, Result};
use warren_assets::Sample;

use crate::files::{self, Files};
use crate::info::Info;
use crate::project::Project;
use crate::toolchain::Toolchain;

pub use server::Server;

/// A built web page.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Site {
    /// The folder that has `index.html`, for any static host.
    pub folder: PathBuf,
    /// The same files zipped, with `index.html` at the top as itch.io needs.
    pub zip: PathBuf,
    /// The size of the zip, and so about what a player downloads.
    pub zip_bytes: usize,
    /// The folder's files.
    pub files: Files,
}

/// Builds `target/web` and `target/web.zip`. If this fails, the last ones are left as they were.
pub fn build_site(project: &Project) -> Result<Site> {
    // Before the slow part, so that a bad picture or sound is reported at once.
    let (info, source) = (project.info()?, project.source_dir());
    let icon = source.join(info.get("imagePath")).join("icon.png");
    // Hosts would not compress this kind of file, and zlib also adds a checksum.
    let assets = files::zlib(&project.assets()?)?;
    let sounds = pack_sounds(&warren_assets::all_sounds(&source)?)?;
    let mut files = files::read_folder(&project.warren_dir().join("support/web/page"))?;
    let packed = [("assets.bin", assets), ("sounds.bin", sounds)];
    files.extend(packed.map(|(name, bytes)| (name.into(), bytes)));
    files.insert("icon.png".into(), files::read(&icon)?);

    let target = project.target();
    let _lock = files::lock_for_build(&target)?;
    let wasm = Toolchain::find(project)?.build_for_web(&project.write_shell_crate("web")?)?;
    files.insert("game.wasm".into(), files::read(&wasm)?);

    let template = files
        .get("index.html")
        .context("the page has no index.html")?;
    let page = fill_in(str::from_utf8(template)?, &info, &fingerprint(&files));
    files.insert("index.html".into(), page.into_bytes());

    let (folder, zip) = (target.join("web"), target.join("web.zip"));
    let zipped = files::zip("", &files)?;
    files::replace_folder(&folder, &folder, &files, files::write_through)?;
    warren_files::replace_file(&zip, &zipped)?;
    Ok(Site {
        folder,
        zip,
        zip_bytes: zipped.len(),
        files,
    })
}

/// The page's `sounds.bin`.
pub fn pack_sounds(samples: &[Sample]) -> Result<Vec<u8>> {
    files::zlib(&sounds::pack(samples))
}

/// A short hash that changes whenever any file does.
fn fingerprint(files: &Files) -> String {
    let mut hash = md5::Context::new();
    files.values().for_each(|bytes| hash.consume(bytes));
    format!("{:x}", hash.finalize())[..12].to_owned()
}

/// Replaces `{{build}}` with `build`, and any other `{{key}}` with its value in `pdxinfo`, as text.
fn fill_in(template: &str, info: &Info, build: &str) -> String {
    let fill = |part: &str| match part.split_once("}}") {
        Some(("build", rest)) => format!("{build}{rest}"),
        Some((key, rest)) => escape_html(info.get(key)) + rest,
        None => part.to_owned(),
    };
    template.split("{{").map(fill).collect()
}

fn escape_html(text: &str) -> String {
    let escapes = [
        ("&", "&amp;"),
        ("<", "&lt;"),
        (">", "&gt;"),
        ("\"", "&quot;"),
    ];
    escapes
        .iter()
        .fold(text.to_owned(), |text, (from, to)| text.replace(from, to))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_games_name_stays_text() {
        let pdxinfo = crate::info::tests::PLAIN.replace("A=B", "<b>\"R&D\" {{author}}");
        let info = Info::parse(pdxinfo.as_bytes()).unwrap();
        assert_eq!(
            fill_in(
                "<h1 id=\"{{build}}\">{{name}}</h1>{{description}}.",
                &info,
                "1f"
            ),
            "<h1 id=\"1f\">&lt;b&gt;&quot;R&amp;D&quot; {{author}}</h1>."
        );
    }
}
