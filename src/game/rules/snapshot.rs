//! What the rules report: a [`Snapshot`] of the room, each step's [`RoomEvent`]s, and a [`Tally`].
//! Drawing and sound use these and nothing else of a room in play.

use heapless::Vec;

use crate::game::room::{BALLS, BEETLES, BELLOWS, CORKS, KICKERS, MOVERS, Spot, TANKS, View};
use crate::{Fixed, Side};

/// What the bunny is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Pose {
    /// Standing.
    Idle,
    /// Walking.
    Run,
    /// Going up.
    Rise,
    /// Coming down.
    Fall,
    /// Just landed.
    Land,
    /// Holding on to moss on the side that it faces.
    Cling,
    /// Leaning on a wall, a mover or a ball.
    Push,
    /// Afloat, or under the water and on its way up.
    Paddle,
    /// Trapped by a jammed mover along this side's axis.
    Squeezed(Side),
}

/// How a body was lost.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Fate {
    /// Between teeth and something hard.
    Crushed,
    /// By thorns or a beetle.
    Stung,
    /// Down a pit.
    Fell,
}

/// Which sort of body something is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BodyKind {
    /// The player.
    Bunny,
    /// A ball.
    Ball,
    /// A beetle.
    Beetle,
    /// A cork.
    Cork,
}

/// The bunny, a ball, a beetle or a cork.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Figure {
    /// The top left of its box, which is 16×16 for all but a cork.
    pub at: Spot,
    /// Upright, left or right only.
    pub facing: Side,
    /// Goes up by one for every 5 px that it walks, climbs or rolls, and wraps.
    pub stride: u8,
    /// How far above a flat room's floor to draw it, while it is in flight or in a bubble.
    pub height: u8,
    /// Whether it is standing still on something, rather than rolling or in the air.
    pub resting: bool,
    /// How it was lost, and how many steps ago. The bunny's count stops at 25, and a ball or a
    /// cork comes back then.
    pub lost: Option<(Fate, u8)>,
}

/// Where a mover is now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MoverState {
    /// The top left of its box.
    pub at: Spot,
    /// Pixels along its track. For a mover that returns, it counts on up during the way back.
    pub phase: i32,
    /// Whether this mover is what jams the shaft.
    pub jammed: bool,
}

/// How far a kicker or bellows is wound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spring {
    /// From 0 to 255, where it goes off.
    pub wound: u8,
    /// Steps since it last went off, up to 255.
    pub since: u8,
}

/// A room at one instant. Each list is in the same order as the room's list of that kind.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Snapshot {
    /// How the room is seen now.
    pub view: View,
    /// The shaft's angle, from 0 up to 360.
    pub shaft: Fixed,
    /// The bunny.
    pub bunny: Figure,
    /// What it is doing.
    pub pose: Pose,
    /// The movers.
    pub movers: Vec<MoverState, MOVERS>,
    /// A bit for each plate that is weighted.
    pub plates: u8,
    /// The balls.
    pub balls: Vec<Figure, BALLS>,
    /// The beetles.
    pub beetles: Vec<Figure, BEETLES>,
    /// The corks.
    pub corks: Vec<Figure, CORKS>,
    /// How many pixels deep each tank is.
    pub levels: Vec<i32, TANKS>,
    /// The kickers.
    pub kickers: Vec<Spring, KICKERS>,
    /// The bellows.
    pub bellows: Vec<Spring, BELLOWS>,
    /// The top left of each bubble's 16×16 box. What a bubble carries has the same box.
    pub bubbles: Vec<Spot, BELLOWS>,
    /// Whether the coin is still there.
    pub coin: bool,
    /// Whether the player is asking to see how the machines work. The rules leave it false.
    pub show_works: bool,
    /// Steps since the bunny reached the exit, up to 255.
    pub finished: Option<u8>,
    /// Why the room can no longer be finished, if it is known to be hopeless.
    pub hopeless: Option<Hopeless>,
}

/// What has made a room impossible to finish.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hopeless {
    /// A ratchet has gone too far.
    Ratchet,
    /// A beetle that was needed is lost.
    BeetleLost,
    /// The balls are stuck against walls.
    BallsStuck,
    /// The bunny is somewhere that it cannot leave.
    Trapped,
}

/// The running totals of a room. A restart clears only `coin` and `finished`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// Steps played, up to the exit.
    pub steps: u32,
    /// How often the bunny was lost.
    pub falls: u32,
    /// Degrees that the shaft has turned, either way.
    pub degrees: u32,
    /// Whether the bunny has the coin.
    pub coin: bool,
    /// Whether the bunny has reached the exit.
    pub finished: bool,
}

impl Tally {
    /// Nothing played.
    pub const ZERO: Self = Self {
        steps: 0,
        falls: 0,
        degrees: 0,
        coin: false,
        finished: false,
    };
}

/// Something that happened in one step, and the middle of where it did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RoomEvent {
    /// What happened.
    pub kind: EventKind,
    /// Where.
    pub at: Spot,
}

/// The things that happen in a room. Each has a sound and something to see.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EventKind {
    /// The room went back to its start.
    Restarted,
    /// The bunny's foot came down, walking or climbing.
    Stepped,
    /// The bunny left the ground or some moss.
    Hopped,
    /// Something came down.
    Landed(BodyKind),
    /// The bunny took hold of moss.
    Clung,
    /// A ball bounced off something.
    Bounced,
    /// The shaft passed a notch, of which there are 12 to a turn.
    Clicked {
        /// Whether it was turning forwards.
        forwards: bool,
    },
    /// The shaft began to jam. Repeats now and then while the player keeps trying.
    Jammed,
    /// A mover reached an end of its track and waits there, or a tank became full or empty.
    Clunked,
    /// A ratchet slipped a notch on a backward turn.
    Slipped,
    /// A plate was weighted or freed.
    Plate {
        /// Whether it is now weighted.
        down: bool,
    },
    /// A kicker fired.
    Kicked,
    /// A beetle took a step.
    Scuttled,
    /// A bubble was blown.
    Blown,
    /// A bubble picked something up.
    Caught,
    /// A bubble burst.
    Popped,
    /// The water in a tank moved a little farther.
    Pumped {
        /// Whether it is rising.
        filling: bool,
    },
    /// Something fell into the water, or walked into it.
    Splashed(BodyKind),
    /// The bunny paddled a stroke.
    Paddled,
    /// A shot skipped off the water.
    Skipped,
    /// The room tipped to this view.
    Tipped(View),
    /// Something was lost.
    Lost(BodyKind, Fate),
    /// A lost ball or cork came back at its start.
    Returned,
    /// The bunny took the coin.
    Coin,
    /// The bunny reached the exit or struck the bell.
    Finished,
}
