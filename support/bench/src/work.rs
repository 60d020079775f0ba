//! The work that every system is given: boxes that bounce in a map like the Sweep Yard's, and
//! heroes that run over a course.

use fastrand::Rng;

use crate::course::{self, Course};

/// A tile's width and height in pixels.
pub const TILE: i32 = 8;

/// Where a box's top left corner is, and how far it goes in a step.
#[derive(Clone, Copy)]
pub struct Body {
    pub at: [f32; 2],
    pub velocity: [f32; 2],
}

/// What the bodies of a piece of work do.
#[derive(Clone, Copy, PartialEq)]
pub enum Scene {
    /// Each bounces off the yard's tiles.
    Boxes,
    /// They bounce off each other too.
    Crowd,
    /// Each is a hero, alone on the course.
    Heroes,
    /// They are the actors of one level on the course.
    Level,
}

pub struct Work {
    pub name: String,
    pub scene: Scene,
    /// The course, if that is where the work is. Otherwise the next three describe the yard.
    course: Option<Course>,
    pub columns: usize,
    pub walls: Vec<bool>,
    /// Every box's width and height.
    pub size: i32,
    pub bodies: Vec<Body>,
    /// The steps that are measured. Half as many come first, and are not.
    pub steps: usize,
}

impl Work {
    pub fn all() -> [Self; 7] {
        [
            Self::on_course("A platformer's step on hills", Scene::Heroes, 16),
            Self::on_course("A level of 50 actors, each", Scene::Level, 50),
            Self::boxes(5),
            Self::boxes(64),
            Self::swarm(256),
            Self::swarm(1024),
            Self::swarm(10_240),
        ]
    }

    /// Starts the bodies evenly along the course.
    fn on_course(name: &str, scene: Scene, count: usize) -> Self {
        let course = Course::new();
        let start = |nth| Body {
            at: course.above(2 + nth * (course::COLUMNS - 6) / count),
            velocity: [1.0, 0.0],
        };
        Self {
            name: name.into(),
            scene,
            bodies: (0..count).map(start).collect(),
            course: Some(course),
            columns: 0,
            walls: Vec::new(),
            size: 0,
            steps: 400,
        }
    }

    /// A: a 16×16 box going `speed` on each axis, from 64 starts so that no one orbit decides.
    fn boxes(speed: u8) -> Self {
        let mut work = Self::yard(format!("A: one box, {speed} px a step"), 50, 30, 16);
        work.steps = 200;
        work.scatter(64, |_| speed.into());
        work
    }

    /// B: 6×6 actors at 1 to 2 px a step. Past 1,024 the map has ten times the area.
    fn swarm(count: usize) -> Self {
        let (columns, rows) = if count > 1024 { (150, 100) } else { (50, 30) };
        let mut work = Self::yard(format!("B: {count} actors"), columns, rows, 6);
        (work.scene, work.steps) = (Scene::Crowd, 20);
        work.scatter(count, |rng| f32::from(rng.u16(256..=512)) / 256.0);
        work
    }

    /// A wall round the edge, and a barrier for every thirty cells.
    fn yard(name: String, columns: usize, rows: usize, size: i32) -> Self {
        let mut rng = Rng::with_seed(1);
        let on_edge = |at: usize, count: usize| at == 0 || at == count - 1;
        let mut walls: Vec<bool> = (0..columns * rows)
            .map(|cell| on_edge(cell % columns, columns) || on_edge(cell / columns, rows))
            .collect();
        let mut barriers = walls.len() / 30;
        while barriers > 0 {
            let cell = rng.usize(..walls.len());
            barriers -= usize::from(!std::mem::replace(&mut walls[cell], true));
        }
        Self {
            name,
            columns,
            walls,
            size,
            bodies: Vec::new(),
            scene: Scene::Boxes,
            course: None,
            steps: 0,
        }
    }

    /// Starts each box in a cell of its own and clear of the walls, for systems that need a skin.
    fn scatter(&mut self, count: usize, speed: impl Fn(&mut Rng) -> f32) {
        let mut rng = Rng::with_seed(2);
        let mut cells: Vec<usize> = (0..self.walls.len()).collect();
        rng.shuffle(&mut cells);
        for cell in cells {
            let corner = [cell % self.columns, cell / self.columns].map(|at| at as i32 * TILE);
            // One system has whole pixels only, so boxes that it is given start on them.
            let mut offset = || {
                if self.scene == Scene::Crowd {
                    f32::from(rng.u16(64..=448)) / 256.0
                } else {
                    rng.u8(..8).into()
                }
            };
            let at = corner.map(|at| at as f32 + offset());
            if self.bodies.len() < count && !self.is_in_wall(at, -0.125) {
                let velocity =
                    [(); 2].map(|()| speed(&mut rng) * if rng.bool() { 1.0 } else { -1.0 });
                self.bodies.push(Body { at, velocity });
            }
        }
        assert_eq!(self.bodies.len(), count, "the map has room for the work");
    }

    pub fn moves(&self) -> usize {
        self.steps * self.bodies.len()
    }

    /// Whether two boxes overlap by more than `slack`.
    pub fn overlap(&self, a: [f32; 2], b: [f32; 2], slack: f32) -> bool {
        (a[0] - b[0]).abs().max((a[1] - b[1]).abs()) < self.size as f32 - slack
    }

    /// Whether a box is more than `slack` into a wall, or off the map.
    pub fn is_in_wall(&self, at: [f32; 2], slack: f32) -> bool {
        if let Some(course) = &self.course {
            return course.is_in_ground(at, slack);
        }
        let cells = |at: f32| {
            let (near, far) = (at + slack, at + self.size as f32 - slack);
            (near / TILE as f32).floor() as i32..(far / TILE as f32).ceil() as i32
        };
        cells(at[1]).any(|row| cells(at[0]).any(|column| self.is_wall(column, row)))
    }

    #[inline]
    pub fn is_wall(&self, column: i32, row: i32) -> bool {
        let cell = (row as u32 as usize) * self.columns + column as u32 as usize;
        column as u32 as usize >= self.columns || self.walls.get(cell).is_none_or(|&wall| wall)
    }
}
