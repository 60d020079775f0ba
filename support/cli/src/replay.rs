//! `warren replay`: runs recorded input with no window.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use hound::{SampleFormat, WavSpec, WavWriter};
use warren::game::{FRAME_RATE, Status};
use warren_files::{Kind, Output};
use warren_replay::{Gif, Replay, Runner, Step};

use crate::audio::{Mixer, RATE, VALUES_A_FRAME};
use crate::embedded::{ASSETS, SAMPLES};
use crate::output::Overwrite;

/// A WAV file's sizes are 32-bit, which a little over 13 hours would overflow.
const MOST_WAV_HOURS: usize = 13;

#[derive(clap::Args)]
pub struct Arguments {
    /// The replay to run
    file: PathBuf,
    /// Write the last frame as a picture; - is standard output, here and below
    #[arg(long, value_name = "OUT")]
    png: Option<PathBuf>,
    /// Write every frame as an animation
    #[arg(long, value_name = "OUT")]
    gif: Option<PathBuf>,
    /// Write the sound
    #[arg(long, value_name = "OUT")]
    wav: Option<PathBuf>,
    /// Size of the picture and the animation, as a multiple of 400x240
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..=8))]
    scale: u8,
    #[command(flatten)]
    overwrite: Overwrite,
}

pub fn run(arguments: Arguments) -> Result<()> {
    let Arguments {
        file,
        png,
        gif,
        wav,
        scale,
        overwrite,
    } = arguments;
    let replay = Replay::load(&file)?;
    let mut outputs = overwrite.outputs(std::slice::from_ref(&file));
    let png = outputs.claim_optional(png.as_deref(), Kind::PNG)?;
    let gif = outputs.claim_optional(gif.as_deref(), Kind::GIF)?;
    let wav = outputs.claim_optional(wav.as_deref(), Kind::WAV)?;
    for output in [&png, &gif, &wav].into_iter().flatten() {
        ensure!(
            replay.frames() > 0,
            "{} has no frames to put in {}",
            file.display(),
            output.path().display()
        );
    }
    let runner = Runner::after(ASSETS, &replay)
        .map_err(|error| error.context(file.display().to_string()))?;
    if let Some(png) = png {
        png.write(&warren_replay::png(runner.display(), scale.into())?)?;
    }
    if let Some(gif) = gif {
        write_gif(&replay, &gif, scale.into())?;
    }
    if let Some(wav) = wav {
        write_wav(&replay, &wav)?;
    }
    print_outcome(replay.frames(), runner.game.status());
    Ok(())
}

fn print_outcome(frames: usize, status: Status<'_>) {
    let seconds = frames as f64 / f64::from(FRAME_RATE);
    println!("frames: {frames} ({seconds:.2} s)");
    println!("screen: {}", status.screen);
    if let Some(room) = status.room {
        println!("room: {room}");
    }
    println!("finished: {} of {} rooms", status.finished, status.rooms);
    println!("coins: {}", status.coins);
    println!("falls: {}", status.falls);
}

/// Plays `replay`, calling `after_frame` after each frame.
fn play(replay: &Replay, mut after_frame: impl FnMut(&Runner<'_>) -> Result<()>) -> Result<()> {
    let mut runner = Runner::before(ASSETS, replay)?;
    for step in replay.steps() {
        runner.step(step);
        if let Step::Frame(_) = step {
            after_frame(&runner)?;
        }
    }
    Ok(())
}

/// Writes every frame of `replay` as an animation.
pub fn write_gif(replay: &Replay, output: &Output, scale: usize) -> Result<()> {
    output.write_with(|file| {
        let mut gif = Gif::new(file, scale)?;
        play(replay, |runner| gif.add(runner.display()))?;
        gif.finish().map(drop)
    })
}

fn write_wav(replay: &Replay, output: &Output) -> Result<()> {
    output.write_with(|file| {
        ensure!(
            replay.frames() <= MOST_WAV_HOURS * 3600 * FRAME_RATE as usize,
            "a WAV file holds at most {MOST_WAV_HOURS} hours"
        );
        let spec = WavSpec {
            channels: 1,
            sample_rate: RATE,
            bits_per_sample: 16,
            sample_format: SampleFormat::Int,
        };
        let mut wav = WavWriter::new(file, spec)?;
        let mut mixer = Mixer::new(SAMPLES);
        play(replay, |runner| {
            mixer.play(runner.game.cues());
            Ok((0..VALUES_A_FRAME).try_for_each(|_| wav.write_sample(mixer.value()))?)
        })?;
        Ok(wav.finalize()?)
    })
}
