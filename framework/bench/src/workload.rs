//! The work and the stopwatch. Every contestant compiles this same file.

use cpu_time::ProcessTime;

pub const WIDTH: f32 = 1280.0;
pub const HEIGHT: f32 = 720.0;
pub const SPRITE_SIDE: u32 = 16;
pub const DT: f32 = 1.0 / 60.0;
/// Fifty screens in area, so that 2% of the world is on screen.
pub const WORLD_SIZE: [f32; 2] = [WIDTH * 10.0, HEIGHT * 5.0];
const WARM_UP_FRAMES: usize = 5;

/// What a contestant's process is asked to do, through its three arguments.
pub struct Job {
    pub workload: Workload,
    pub frames: usize,
    pub screenshot: String,
}

impl Job {
    pub fn parse(arguments: &[String]) -> Option<Self> {
        let [workload, frames, screenshot] = arguments else { return None };
        Some(Self {
            workload: Workload::named(workload)?,
            frames: frames.parse().ok()?,
            screenshot: screenshot.clone(),
        })
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Workload {
    /// 100,000 sprites, each moved and turned every frame.
    Moving,
    /// 200,000 still sprites in random order, under a panning camera.
    World,
}

#[derive(Clone, Copy)]
pub struct Body {
    pub position: [f32; 2],
    pub velocity: [f32; 2],
    pub spin: f32,
    pub tint: [u8; 4],
}

impl Workload {
    pub const ALL: [Self; 2] = [Self::Moving, Self::World];

    pub fn name(self) -> &'static str {
        match self {
            Self::Moving => "moving",
            Self::World => "world",
        }
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|workload| workload.name() == name)
    }

    pub fn bodies(self) -> impl Iterator<Item = Body> {
        let (count, [width, height]) = match self {
            Self::Moving => (100_000, [WIDTH, HEIGHT]),
            Self::World => (200_000, WORLD_SIZE),
        };
        let mut state = 1_u64;
        let mut unit = move || {
            state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            (state >> 40) as f32 / (1 << 24) as f32
        };
        (0..count).map(move |_| Body {
            position: [(unit() * width).floor(), (unit() * height).floor()],
            velocity: [unit() * 200.0 - 100.0, unit() * 200.0 - 100.0],
            spin: unit() * 4.0 - 2.0,
            tint: [(unit() * 255.0) as u8, (unit() * 255.0) as u8, 200, 255],
        })
    }
}

/// One frame's move along one axis, wrapping at the edges.
#[inline]
pub fn moved(place: f32, speed: f32, extent: f32) -> f32 {
    match place + speed * DT {
        place if place < 0.0 => place + extent,
        place if place > extent => place - extent,
        place => place,
    }
}

/// The world's point at the top left of the screen.
pub fn camera_corner(frame: usize) -> [f32; 2] {
    [1_000.0 + 7.0 * frame as f32, 500.0 + 3.0 * frame as f32]
}

/// A white shape that shows which way it is turned, inside a clear border.
pub fn sprite_pixel(x: u32, y: u32) -> [u8; 4] {
    let is_inside = (1..SPRITE_SIDE - 1).contains(&x) && (1..SPRITE_SIDE - 1).contains(&y);
    let level = if x < y { 255 } else { 128 };
    [level, level, level, if is_inside { 255 } else { 0 }]
}

/// The CPU time of the whole process, from one frame to the next.
#[derive(Default)]
pub struct Stopwatch {
    last_lap: Option<ProcessTime>,
    milliseconds: Vec<f64>,
}

impl Stopwatch {
    pub fn lap(&mut self) {
        let now = ProcessTime::now();
        if let Some(then) = self.last_lap.replace(now) {
            self.milliseconds.push(now.duration_since(then).as_secs_f64() * 1e3);
        }
    }

    pub fn median_milliseconds(&mut self) -> f64 {
        median(&mut self.milliseconds[WARM_UP_FRAMES..])
    }
}

pub fn median(values: &mut [f64]) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}
