//! The `replay` command: runs recorded input with no window.

use std::path::PathBuf;

use anyhow::{Result, anyhow, ensure};
use hound::{SampleFormat, WavSpec, WavWriter};
use warren::platform::{FRAME_RATE, Input, Playable};
use warren_files::{Kind, Output};
use warren_replay::{GameRunner, Gif, Replay, Step, hash_frame};

use crate::audio::{Mixer, RATE, VALUES_A_FRAME};
use crate::embedded::Embedded;
use crate::output::Overwrite;

/// A WAV file's sizes are 32-bit, which a little over 13 hours would overflow.
const MOST_WAV_HOURS: usize = 13;

/// The options for running a replay.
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
    /// Print a line for each frame instead of the outcome: its pixels' hash, screen and level
    #[arg(long)]
    frames: bool,
    #[command(flatten)]
    overwrite: Overwrite,
}

/// Runs the replay, and writes what was asked for. `inputs` are any other files that the command
/// has read, which no output may replace.
pub fn run<G: Playable<'static>>(
    embedded: Embedded,
    arguments: Arguments,
    mut inputs: Vec<PathBuf>,
) -> Result<()> {
    let Arguments {
        file,
        png,
        gif,
        wav,
        scale,
        frames,
        overwrite,
    } = arguments;
    let replay = Replay::load(&file)?;
    inputs.push(file.clone());
    let mut outputs = overwrite.outputs(&inputs);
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
    let samples = embedded.samples::<G>()?;
    let mut runner =
        start::<G>(embedded, &replay).map_err(|error| error.context(file.display().to_string()))?;
    replay.steps().for_each(|step| runner.step(step));
    if let Some(png) = png {
        png.write(&warren_replay::png(runner.display(), scale.into())?)?;
    }
    if let Some(gif) = gif {
        write_gif::<G>(embedded, &replay, &gif, scale.into())?;
    }
    if let Some(wav) = wav {
        write_wav::<G>(embedded, Mixer::new(samples), &replay, &wav)?;
    }
    match frames {
        true => print_frames::<G>(embedded, &replay),
        false => print_outcome(replay.frames(), &*runner.game),
    }
}

fn print_outcome(frames: usize, game: &impl Playable<'static>) -> Result<()> {
    let seconds = frames as f64 / f64::from(FRAME_RATE);
    let mut text = format!(
        "frames: {frames} ({seconds:.2} s)\nscreen: {}\n",
        game.screen()
    );
    game.report(&mut text)?;
    println!("{}", text.trim_end());
    Ok(())
}

fn print_frames<G: Playable<'static>>(embedded: Embedded, replay: &Replay) -> Result<()> {
    play::<G>(embedded, replay, |runner, _| {
        let (screen, level) = (
            runner.game.screen(),
            runner.game.level().unwrap_or_default(),
        );
        println!("{:08x}\t{screen}\t{level}", hash_frame(runner.display()));
        Ok(())
    })
}

/// The game as it is before the first step of `replay`.
fn start<G: Playable<'static>>(embedded: Embedded, replay: &Replay) -> Result<GameRunner<G>> {
    let mut runner = GameRunner::<G>::before(embedded.assets, replay)?;
    if let Some(bytes) = embedded.room_file {
        (runner.game.open_room_file(bytes)).map_err(|error| anyhow!("{error}"))?;
    }
    Ok(runner)
}

/// Plays `replay`, calling `after_frame` after each frame.
fn play<G: Playable<'static>>(
    embedded: Embedded,
    replay: &Replay,
    mut after_frame: impl FnMut(&GameRunner<G>, Input) -> Result<()>,
) -> Result<()> {
    let mut runner = start::<G>(embedded, replay)?;
    for step in replay.steps() {
        runner.step(step);
        if let Step::Frame(input) = step {
            after_frame(&runner, input)?;
        }
    }
    Ok(())
}

/// Writes every frame of `replay` as an animation.
pub(crate) fn write_gif<G: Playable<'static>>(
    embedded: Embedded,
    replay: &Replay,
    output: &Output,
    scale: usize,
) -> Result<()> {
    output.write_with(|file| {
        let mut gif = Gif::new(file, scale)?;
        play::<G>(embedded, replay, |runner, _| gif.add(runner.display()))?;
        gif.finish().map(drop)
    })
}

fn write_wav<G: Playable<'static>>(
    embedded: Embedded,
    mut mixer: Mixer,
    replay: &Replay,
    output: &Output,
) -> Result<()> {
    output.write_with(|file| {
        let missed: usize = replay
            .inputs()
            .map(|input| usize::from(input.missed_frames))
            .sum();
        ensure!(
            replay.frames() + missed <= MOST_WAV_HOURS * 3600 * FRAME_RATE as usize,
            "a WAV file holds at most {MOST_WAV_HOURS} hours"
        );
        let spec = WavSpec {
            channels: 1,
            sample_rate: RATE,
            bits_per_sample: 16,
            sample_format: SampleFormat::Int,
        };
        let mut wav = WavWriter::new(file, spec)?;
        play::<G>(embedded, replay, |runner, input| {
            let mut mix = |mixer: &mut Mixer, frames: u8| {
                let mut values = 0..usize::from(frames) * VALUES_A_FRAME;
                values.try_for_each(|_| wav.write_sample(mixer.value()))
            };
            // The sounds that had started rang on while frames were missed.
            mix(&mut mixer, input.missed_frames)?;
            mixer.play(runner.cues());
            Ok(mix(&mut mixer, 1)?)
        })?;
        Ok(wav.finalize()?)
    })
}
