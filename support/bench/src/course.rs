//! A level seen from the side, with 45° hills and one-way ledges, and the buttons that play it.

use fastrand::Rng;

/// A tile's width and height in pixels.
pub const TILE: i32 = 16;
pub const COLUMNS: usize = 160;
pub const ROWS: usize = 15;
/// The width and height of everything that walks.
pub const WALKER: [i32; 2] = [12, 14];

/// What is in a cell. Each one's value is its tile number.
#[derive(Clone, Copy, PartialEq)]
pub enum Ground {
    Open,
    Earth,
    Ledge,
    /// A slope that rises to the right.
    Rising,
    Falling,
}

pub struct Course {
    pub cells: Vec<Ground>,
    /// For each column, the row of its highest earth or slope.
    surface: Vec<usize>,
}

impl Course {
    /// About two fifths of the ground slopes, and there is a ledge every ten columns.
    pub fn new() -> Self {
        let mut rng = Rng::with_seed(3);
        let (mut cells, mut surface) = (vec![Ground::Open; COLUMNS * ROWS], Vec::new());
        let (mut level, mut top, mut run) = (12, Ground::Earth, 4);
        for column in 0..COLUMNS {
            if run == 0 {
                let slope = [Ground::Rising, Ground::Falling][rng.usize(..2)];
                (top, run) = match top {
                    Ground::Earth => (slope, rng.usize(2..5)),
                    _ => (Ground::Earth, rng.usize(2..5)),
                };
            }
            run -= 1;
            let (row, shape) = match top {
                _ if column == 0 || column == COLUMNS - 1 => (0, Ground::Earth),
                Ground::Rising if level > 8 => {
                    level -= 1;
                    (level, top)
                }
                Ground::Falling if level < 13 => {
                    level += 1;
                    (level - 1, top)
                }
                _ => (level, Ground::Earth),
            };
            (row..ROWS).for_each(|row| cells[row * COLUMNS + column] = Ground::Earth);
            cells[row * COLUMNS + column] = shape;
            surface.push(row);
        }
        for column in (5..COLUMNS - 5).step_by(10) {
            let row = surface[column..column + 3].iter().min().unwrap_or(&2) - 2;
            cells[row * COLUMNS + column..][..3].fill(Ground::Ledge);
        }
        Self { cells, surface }
    }

    /// The top left corner of a walker that is just clear of the ground, in a column.
    pub fn above(&self, column: usize) -> [f32; 2] {
        let (x, feet) = (column as i32 * TILE + 2, self.surface[column] as i32 * TILE);
        [x as f32, (feet - 1 - WALKER[1]) as f32]
    }

    /// Whether a walker's feet are more than `slack` into the ground.
    pub fn is_in_ground(&self, at: [f32; 2], slack: f32) -> bool {
        let sunk = |x: f32| {
            let (column, across) = ((x / TILE as f32) as usize, x % TILE as f32);
            let Some(&row) = self.surface.get(column) else {
                return true;
            };
            let drop = match self.cells[row * COLUMNS + column] {
                Ground::Rising => TILE as f32 - across,
                Ground::Falling => across,
                _ => 0.0,
            };
            at[1] + WALKER[1] as f32 - slack > (row as i32 * TILE) as f32 + drop
        };
        sunk(at[0] + slack) || sunk(at[0] + WALKER[0] as f32 - slack)
    }
}

/// Whether jump is held at a step. A hero spends about a third of its time in the air.
pub fn holds_jump(step: usize) -> bool {
    step % 80 < 12
}
