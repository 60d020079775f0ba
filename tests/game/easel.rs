//! A shell that leaves most pictures on disk shows the same as one that keeps them all.

use warren::Fixed;
use warren::game::internals::tour;
use warren::game::{
    Buttons, FRAME_BYTES, Frame, Game, Input, Storage, StorageError, assets_to_keep,
};

use crate::campaign::REAL;

/// The assets' file, and no Data folder.
#[derive(Default)]
struct Bundle {
    reads: usize,
}

impl Storage for Bundle {
    fn read(&mut self, _: &str, _: &mut [u8]) -> Result<Option<usize>, StorageError> {
        Ok(None)
    }

    fn write(&mut self, _: &str, _: &[u8]) -> Result<(), StorageError> {
        Ok(())
    }

    fn read_assets(&mut self, start: usize, buffer: &mut [u8]) -> Result<(), StorageError> {
        self.reads += 1;
        buffer.copy_from_slice(&REAL[start..][..buffer.len()]);
        Ok(())
    }
}

/// Every screen, as it comes up and while it is cranked.
fn screens(assets: &[u8], bundle: &mut Bundle) -> Vec<(&'static str, Frame)> {
    let (mut game, mut frame, mut seen) = (Box::new(Game::new()), [0; FRAME_BYTES], Vec::new());
    game.start(assets, 0, bundle).unwrap();
    tour(&mut game, bundle, |name, game| {
        let mut meanwhile = Bundle::default();
        for _ in 0..10 {
            game.draw(&mut frame);
            seen.push((name, frame));
            game.update(Input::new(Buttons::NONE, Fixed::new(7)), &mut meanwhile);
        }
        assert_eq!(meanwhile.reads, 0, "{name} goes on reading");
    });
    seen
}

#[test]
fn every_screen_is_the_same_with_its_pictures_read_from_disk() {
    let kept = &REAL[..assets_to_keep(REAL.first_chunk().unwrap())];
    let [mut unused, mut used] = [Bundle::default(), Bundle::default()];
    let pairs = screens(&REAL, &mut unused)
        .into_iter()
        .zip(screens(kept, &mut used));
    for (whole, from_disk) in pairs {
        assert!(whole == from_disk, "{} differs", whole.0);
    }
    assert!(unused.reads == 0 && used.reads > 0);
}
