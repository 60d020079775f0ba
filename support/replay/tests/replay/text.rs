use warren::Fixed;
use warren::game::{Buttons, Input, SystemEvent};
use warren_replay::{Replay, Step};

const FIXTURE: &str = include_str!("fixtures/version-1.replay");

fn parse(bytes: impl AsRef<[u8]>) -> Replay {
    Replay::parse("a.replay", bytes.as_ref()).unwrap()
}

fn complaint(text: &str) -> String {
    Replay::parse("a.replay", text.as_bytes())
        .unwrap_err()
        .to_string()
}

#[test]
fn the_version_1_fixture_means_what_it_always_has() {
    let mut wanted = Replay::default();
    (wanted.seed, wanted.room) = (7, Some("yard".into()));
    wanted.hold(Input::default(), 50);
    wanted.hold(Input::new(Buttons::RIGHT | Buttons::A, Fixed::ZERO), 12);
    wanted.hold(Input::new(Buttons::NONE, Fixed::ratio(9, 2)), 30);
    let mut input = Input::new(Buttons::from_bits(1 | 4 | 8 | 16), Fixed::from_bits(-1));
    (input.docked, input.reduce_flashing, input.frame_micros) = (true, true, 1200);
    wanted.hold(input, 4);
    use SystemEvent::*;
    wanted.extend([Pause, Checkmark("x-ray", true), Resume].map(Step::Event));
    let mut input = Input::default();
    input.frame_micros = 1200;
    wanted.hold(input, 1);
    let menu = [Checkmark("x-ray", false), Menu("restart"), Menu("room map")];
    wanted.extend(menu.into_iter().chain([Lock, Terminate]).map(Step::Event));

    let replay = parse(FIXTURE);
    assert_eq!(replay, wanted);
    assert_eq!(
        (
            replay.frames(),
            replay.inputs().count(),
            replay.steps().count()
        ),
        (97, 97, 105)
    );
}

#[test]
fn it_does_not_matter_how_the_file_was_saved() {
    let marked = format!("\u{feff}{FIXTURE}");
    let utf16 =
        |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
    let variants: [Vec<u8>; 10] = [
        marked.clone().into(),
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        FIXTURE.replace('\n', "\r\n").into(),
        FIXTURE.replace('\n', "\r").into(),
        FIXTURE.replace(' ', "\t").into(),
        FIXTURE.replace('\n', " # so\n\n  ").into(),
        FIXTURE.to_uppercase().into(),
        FIXTURE.trim_end().into(),
        [b"# caf\xe9\n", FIXTURE.as_bytes()].concat(),
    ];
    for variant in variants {
        assert_eq!(parse(variant), parse(FIXTURE));
    }
}

#[test]
fn a_mistake_is_named_with_its_file_and_line() {
    for (line, cause) in [
        ("5 RX 0", "`X` is not a button"),
        ("5 R", "frames, buttons and crank"),
        ("5 R 4,5", "`4,5` is not a decimal"),
        ("5 R 40000", "not between"),
        ("0 - 0", "from 1 to"),
        ("-3 - 0", "from 1 to"),
        ("99999999999999999999999 - 0", "from 1 to"),
        ("4320000 - 0", "longer than a day"),
        ("room yard", "before the first frame"),
        ("frame-time soon", "not a whole number"),
        ("menu", "`menu TITLE`"),
        ("missed-frames 256", "from 0 to 255"),
        ("jump", "not a replay line"),
    ] {
        let said = complaint(&format!("warren-replay 1\r\n1 - 0\r\n{line}\r\n"));
        assert!(
            said.starts_with("a.replay:3: ") && said.contains(cause),
            "{said}"
        );
    }
    assert!(complaint("# nothing\n").contains("empty"));
    assert!(complaint("50 - 0\n").contains("not a replay"));
    assert!(complaint("warren-replay 2\n").contains("version `2`"));
    assert!(complaint("warren-replay 1\nseed 0\nseed 1").contains("only one `seed`"));
}

#[test]
fn equal_frames_are_written_as_one_line() {
    let mut replay = Replay::default();
    let step = Step::Frame(Input::new(Buttons::A | Buttons::RIGHT, Fixed::ratio(-9, 4)));
    replay.extend([step; 3]);
    replay.hold(Input::default(), 0);
    replay.push(step);
    assert_eq!(replay.to_string(), "warren-replay 1\n4 RA -2.25\n");
}

#[test]
fn whatever_is_written_is_read_back_exactly() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut replay = parse(FIXTURE);
    for _ in 0..2000 {
        let crank = [random.i32(..), i32::MIN, i32::MAX, 0][random.usize(..4)];
        let mut input = Input::new(Buttons::from_bits(random.u8(..)), Fixed::from_bits(crank));
        (input.docked, input.reduce_flashing) = (random.bool(), random.bool());
        (input.frame_micros, input.missed_frames) = (random.u32(..3), random.u8(..3));
        replay.hold(input, random.usize(..4));
        replay.extend(vec![Step::Event(SystemEvent::Lock); random.usize(..3)]);
    }
    assert_eq!(parse(replay.to_string()), replay);
}

#[test]
fn a_damaged_file_is_refused_or_is_some_replay() {
    let mut random = fastrand::Rng::with_seed(2);
    for _ in 0..5000 {
        let mut bytes = FIXTURE.as_bytes().to_vec();
        for _ in 0..random.usize(1..4) {
            bytes[random.usize(..FIXTURE.len())] = random.u8(..);
        }
        bytes.truncate(random.usize(..FIXTURE.len() * 2));
        match Replay::parse("a.replay", &bytes) {
            Ok(replay) => assert_eq!(parse(replay.to_string()), replay),
            Err(error) => assert!(error.to_string().starts_with("a.replay:")),
        }
    }
}
