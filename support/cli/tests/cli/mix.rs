//! How loud the game is, measured on the output of the desktop's mixer. `--nocapture` shows the
//! figures that docs/sound.md gives.

use crate::Desk;

const CAMPAIGN: &str = include_str!("../../../../tests/replays/campaign.replay");

/// The campaign up to its first press of B, which leaves the results for the side burrows. Those
/// have no sounds or tunes of their own.
fn main_path() -> String {
    let lines = CAMPAIGN.lines().take_while(|line| !line.contains(" B "));
    lines.map(|line| format!("{line}\n")).collect()
}

/// From the title, turns both volumes up to 10 and returns to "Play".
fn both_volumes_up() -> String {
    let taps = "RRARRDRBLL".chars();
    taps.map(|button| format!("2 {button} 0\n2 - 0\n"))
        .collect()
}

/// The sound of a replay, with full scale as 1, and what the command printed.
fn sound_of(replay: &str) -> (Vec<f64>, String) {
    let desk = Desk::new();
    desk.write("a.replay", replay);
    let said = desk.succeeds(&["replay", "a.replay", "--wav", "a.wav"]);
    let wav = hound::WavReader::open(desk.path("a.wav")).unwrap();
    let values = wav.into_samples::<i16>();
    (
        values
            .map(|value| f64::from(value.unwrap()) / 32_768.0)
            .collect(),
        said,
    )
}

fn rms_dbfs(sound: &[f64]) -> f64 {
    10.0 * (sound.iter().map(|value| value * value).sum::<f64>() / sound.len() as f64).log10()
}

fn peak(sound: &[f64]) -> f64 {
    sound.iter().fold(0.0, |peak, value| value.abs().max(peak))
}

#[test]
#[ignore = "mixes the whole campaign; `.ci/run mix` runs it"]
fn the_campaign_is_near_minus_20_dbfs_from_end_to_end() {
    let (sound, _) = sound_of(&main_path());
    let minutes: Vec<f64> = sound.chunks_exact(60 * 44_100).map(rms_dbfs).collect();
    let (whole, peak) = (rms_dbfs(&sound), peak(&sound));
    println!("default volumes: {whole:.1} dBFS RMS, peak {peak:.2}; by minute {minutes:.1?}");
    assert!((-21.0..-19.0).contains(&whole));
    assert!(minutes.len() >= 10 && minutes.iter().all(|minute| (-22.0..-18.0).contains(minute)));
    assert!(peak < 0.99);
}

#[test]
#[ignore = "mixes the whole campaign; `.ci/run mix` runs it"]
fn nothing_clips_at_full_volume_in_the_campaign_or_in_frantic_play() {
    let main_path = main_path();
    let (header, campaign) = main_path.split_once('\n').unwrap();
    let (sound, said) = sound_of(&format!("{header}\n{}{campaign}", both_volumes_up()));
    println!(
        "full volumes: {:.1} dBFS RMS, peak {:.2}",
        rms_dbfs(&sound),
        peak(&sound)
    );
    assert!(said.contains("screen: results"), "{said}");
    assert!(rms_dbfs(&sound) > -19.5 && peak(&sound) < 0.99);

    let into_a_room = "2 A 0\n70 - 0\n".repeat(4);
    let frantic = "5 LA 45\n4 R 31\n6 RA -50\n3 L -29\n".repeat(100);
    let (sound, said) = sound_of(&format!(
        "{header}\n{}{into_a_room}{frantic}",
        both_volumes_up()
    ));
    assert!(said.contains("room: "), "{said}");
    assert!((0.6..0.99).contains(&peak(&sound)), "{}", peak(&sound));
}
