//! What a bundle is made from, and the two ways to compile it: ours and Panic's.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use warren_assets::{Picture, Sample};

use crate::files::{self, Files};
use crate::info::Info;
use crate::os::Os;
use crate::picture::{self, pack_launcher_picture};
use crate::process::run;
use crate::program::pack_program;
use crate::project::Project;
use crate::sdk::Sdk;
use crate::sound;

/// Everything in a bundle except its code.
pub struct Contents {
    info: Info,
    /// In seconds since 1970.
    time: u64,
    launcher: Files,
    /// `launcher`, with its pictures converted.
    packed_launcher: Files,
    samples: Vec<Sample>,
    assets: Vec<u8>,
}

/// The shell and the game, compiled.
pub struct Code {
    pub elf: Vec<u8>,
    pub library: Vec<u8>,
}

impl Contents {
    pub fn read(project: &Project) -> Result<Self> {
        let source = project.source_dir();
        let info = project.info()?;
        let folder = source.join(info.get("imagePath"));
        let mut launcher = files::read_folder(&folder)?;
        // Anything else is an artist's working file.
        launcher.retain(|name, _| name.ends_with(".png") || name.ends_with("animation.txt"));
        Ok(Self {
            packed_launcher: pack_launcher(&folder, &launcher)?,
            launcher,
            info,
            time: project.commit_time().unwrap_or_default(),
            samples: warren_assets::all_sounds(&source)?
                .into_iter()
                .map(sound::at_playable_rate)
                .collect(),
            assets: project.assets()?,
        })
    }

    /// The bundle's files.
    pub fn compile(&self, code: &Code) -> Result<Files> {
        let info = self.info.stamped(self.time);
        let mut files = self.lay_out(code, &info, &self.packed_launcher, "pda", sound::pda);
        files.insert("pdex.bin".into(), pack_program(&code.elf)?);
        Ok(files)
    }

    /// The bundle's files, as Panic's compiler makes them from sources laid out in `scratch`.
    pub fn compile_with_pdc(&self, code: &Code, sdk: &Sdk, scratch: &Path) -> Result<Files> {
        let mut sources = self.lay_out(code, &self.info, &self.launcher, "wav", sound::wav);
        sources.insert("pdex.elf".into(), code.elf.clone());
        let (input, output) = (scratch.join("Source"), scratch.join("Game.pdx"));
        files::remove_folder(scratch)?;
        files::replace_folder(&input, &input, &sources, files::write_through)?;

        let mut pdc = Command::new(sdk.pdc()?);
        run(pdc.arg("-sdkpath").args([sdk.root(), &input, &output]))?;
        let files = files::read_folder(&output)?;
        for name in ["pdex.bin", "pdxinfo", "warren.assets"] {
            ensure!(
                files.contains_key(name),
                "pdc left {name} out of the bundle; the SDK must be 2.0 or later"
            );
        }
        Ok(files)
    }

    fn lay_out(
        &self,
        code: &Code,
        info: &Info,
        launcher: &Files,
        sound_extension: &str,
        encode: fn(&Sample) -> Vec<u8>,
    ) -> Files {
        let mut files = Files::from([
            ("pdxinfo".into(), info.to_string().into_bytes()),
            ("warren.assets".into(), self.assets.clone()),
            (Os::HOST.library().into(), code.library.clone()),
        ]);
        let folder = info.get("imagePath").trim_end_matches('/');
        for (name, bytes) in launcher {
            files.insert(format!("{folder}/{name}"), bytes.clone());
        }
        for sample in &self.samples {
            let name = format!("sounds/{}.{sound_extension}", sample.name);
            files.insert(name, encode(sample));
        }
        files
    }
}

fn pack_launcher(folder: &Path, launcher: &Files) -> Result<Files> {
    let path = |name: &str| folder.join(name).display().to_string();
    for name in picture::REQUIRED {
        ensure!(launcher.contains_key(name), "{} is missing", path(name));
    }
    let pack = |name: &String| match name.strip_suffix(".png") {
        Some(stem) => {
            let picture = Picture::read(&folder.join(name))?;
            let packed = pack_launcher_picture(name, &picture).with_context(|| path(name))?;
            Ok((format!("{stem}.pdi"), packed))
        }
        None => Ok((
            name.clone(),
            warren_files::read_text(&folder.join(name))?.into(),
        )),
    };
    launcher.keys().map(pack).collect()
}

#[cfg(all(test, unix))]
mod tests {
    use std::fs;
    use std::os::unix::fs::PermissionsExt;

    use super::*;
    use crate::files::tests::files;

    /// Compiles a small game with a `pdc` that is a shell script.
    fn compile_with(script: &str) -> Result<Files> {
        let folder = tempfile::tempdir()?;
        let (root, pdc) = (folder.path().join("an sdk"), "bin/pdc");
        fs::create_dir_all(root.join("bin"))?;
        fs::write(root.join(pdc), format!("#!/bin/sh\nset -e\n{script}"))?;
        fs::set_permissions(root.join(pdc), fs::Permissions::from_mode(0o755))?;
        let contents = Contents {
            info: Info::parse(crate::info::tests::PLAIN.as_bytes())?,
            time: 0,
            launcher: files(&[("card.png", "png")]),
            packed_launcher: files(&[("card.pdi", "pdi")]),
            samples: warren_assets::samples(&warren_assets::source_dir())?,
            assets: b"assets".into(),
        };
        let code = Code {
            elf: b"elf".into(),
            library: b"library".into(),
        };
        let sdk = Sdk::search(Os::Linux, Some(root), folder.path())?;
        contents.compile_with_pdc(&code, &sdk, &folder.path().join("scratch"))
    }

    // One test, because a script cannot be run while another thread's fork holds it open.
    #[test]
    fn pdc_is_given_the_sources_and_its_failures_are_reported() {
        let copy = r#"[ "$1" = -sdkpath ]; [ -x "$2/bin/pdc" ]; cp -R "$3" "$4""#;
        let files = compile_with(&format!(r#"{copy}; mv "$4/pdex.elf" "$4/pdex.bin""#)).unwrap();
        assert_eq!(files["pdex.bin"], b"elf");
        assert_eq!(files[Os::HOST.library()], b"library");
        assert_eq!(files["art/card.png"], b"png");
        assert!(files["pdxinfo"].ends_with(b"buildNumber=1002003\n"));

        // The sounds are the ones that our own reader takes them to be.
        let copy_of = tempfile::tempdir().unwrap();
        let folder = copy_of.path().join("bundle");
        files::replace_folder(&folder, &folder, &files, |to, bytes| fs::write(to, bytes)).unwrap();
        let [given, wanted] = [folder, warren_assets::source_dir()].map(|source| {
            let samples = warren_assets::samples(&source).unwrap();
            samples.iter().map(sound::pda).collect::<Vec<_>>()
        });
        assert!(given == wanted);

        let error = compile_with(copy).unwrap_err().to_string();
        assert!(error.contains("pdc left pdex.bin out"), "{error}");
        let error = compile_with("exit 3").unwrap_err().to_string();
        assert!(error.contains("bin/pdc failed"), "{error}");
    }
}
