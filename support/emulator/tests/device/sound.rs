//! A bundle whose sounds let the shell down.

use crate::{INTO_A_ROOM, desktop, run, script};

#[test]
fn a_sound_that_cannot_be_loaded_is_logged_and_the_game_plays_on_without_it() {
    let mut expected = desktop(INTO_A_ROOM);
    let sounds = &mut expected.seen.sounds;
    let missing = sounds[0].sample;
    let damaged = sounds
        .iter()
        .find(|sound| sound.sample != missing)
        .unwrap()
        .sample;
    sounds.retain(|sound| sound.sample != missing && sound.sample != damaged);
    assert!(!sounds.is_empty());

    let [missing, damaged] =
        [missing, damaged].map(|index| &expected.seen.samples[usize::from(index)]);
    let mut script = script(INTO_A_ROOM);
    script.bundle.remove(missing).unwrap();
    script.bundle.get_mut(damaged).unwrap().truncate(5);
    let outcome = run(&script);
    expected.check(&outcome.seen).unwrap();
    assert_eq!(outcome.console.len(), 2);
    for sample in [missing, damaged] {
        crate::assert_mentions(&outcome.console, &format!("cannot load {sample}"));
    }
}
