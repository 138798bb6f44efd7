//! The work and the stopwatch. Every contestant in Rust compiles this same file.

use std::fmt::Write;
use std::time::Instant;

use cpu_time::ProcessTime;

pub const WIDTH: f32 = 1280.0;
pub const HEIGHT: f32 = 720.0;
pub const SPRITE_SIDE: u32 = 16;
pub const DT: f32 = 1.0 / 60.0;
pub const FONT_SIZE: u16 = 15;
/// Of DejaVu Sans Mono at that size, to the nearest pixel.
pub const ASCENT: f32 = 14.0;
pub const BACKDROP_MOVERS: usize = 100;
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
    /// The same, after most have been removed, added again and given a z.
    Churned,
    /// 20,000 of them, which take turns among eight images.
    Textures,
    /// 200,000 still sprites in random order, 2% of them on screen, under a panning camera.
    World,
    /// 2,000 labels, a tenth of which change in each frame.
    Labels,
    /// 100,000 still sprites on screen, with one that moves among each thousand, under a drifting camera.
    Backdrop,
    /// `Moving` and `World`, ten times as large.
    Million,
    WideWorld,
}

#[derive(Clone, Copy)]
pub struct Body {
    pub position: [f32; 2],
    pub velocity: [f32; 2],
    pub spin: f32,
    pub tint: [u8; 4],
    pub image: u8,
    pub z: u8,
    pub moves: bool,
}

impl Body {
    /// One frame's move and turn.
    #[inline]
    pub fn tumble(&mut self, rotation: &mut f32) {
        let ([x, y], [speed_x, speed_y]) = (self.position, self.velocity);
        self.position = [moved(x, speed_x, WIDTH), moved(y, speed_y, HEIGHT)];
        *rotation += self.spin * DT;
    }
}

impl Workload {
    pub const RACED: [Self; 6] =
        [Self::Moving, Self::Churned, Self::Textures, Self::World, Self::Labels, Self::Backdrop];

    pub fn name(self) -> &'static str {
        match self {
            Self::Moving => "moving",
            Self::Churned => "churned",
            Self::Textures => "textures",
            Self::World => "world",
            Self::Labels => "labels",
            Self::Backdrop => "backdrop",
            Self::Million => "million",
            Self::WideWorld => "wide-world",
        }
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::RACED
            .into_iter()
            .chain([Self::Million, Self::WideWorld])
            .find(|workload| workload.name() == name)
    }

    pub fn is_panned(self) -> bool {
        matches!(self, Self::World | Self::WideWorld)
    }

    pub fn size(self) -> [f32; 2] {
        match self {
            Self::World => [WIDTH * 10.0, HEIGHT * 5.0],
            Self::WideWorld => [WIDTH * 25.0, HEIGHT * 20.0],
            _ => [WIDTH, HEIGHT],
        }
    }

    /// The world's point at the top left of the screen, if the camera moves.
    pub fn camera_corner(self, frame: usize) -> Option<[f32; 2]> {
        let zigzag = |step: usize| (step % 20).abs_diff(10) as f32 - 5.0;
        match self {
            Self::Backdrop => Some([zigzag(frame), zigzag(frame + 5)]),
            _ if self.is_panned() => {
                Some([1_000.0 + 7.0 * frame as f32, 500.0 + 3.0 * frame as f32])
            }
            _ => None,
        }
    }

    pub fn images(self) -> u8 {
        if self == Self::Textures { 8 } else { 1 }
    }

    /// In the order they are first added.
    pub fn bodies(self) -> Vec<Body> {
        let count = match self {
            Self::Moving | Self::Churned => 100_000,
            Self::Textures => 20_000,
            Self::World => 200_000,
            Self::Labels => 2_000,
            Self::Backdrop => 100_000 + BACKDROP_MOVERS as u32,
            Self::Million => 1_000_000,
            Self::WideWorld => 2_000_000,
        };
        let ([width, height], mut unit) = (self.size(), units());
        let body = |number: u32| Body {
            position: [(unit() * width).floor(), (unit() * height).floor()],
            velocity: [unit() * 200.0 - 100.0, unit() * 200.0 - 100.0],
            spin: unit() * 4.0 - 2.0,
            tint: [(unit() * 255.0) as u8, (unit() * 255.0) as u8, 200, 255],
            image: number as u8 % self.images(),
            z: if self == Self::Churned { (unit() * 16.0) as u8 } else { 0 },
            moves: match self {
                Self::Backdrop => number % 1_001 == 500,
                Self::World | Self::WideWorld | Self::Labels => false,
                Self::Moving | Self::Churned | Self::Textures | Self::Million => true,
            },
        };
        (0..count).map(body).collect()
    }

    /// Rounds of the bodies to remove, and then to add again in the same order.
    pub fn churn(self) -> Vec<Vec<usize>> {
        let (mut unit, mut all) = (units(), Vec::from_iter(0..100_000));
        let round = |_| {
            (1..all.len()).for_each(|index| all.swap(index, (unit() * index as f32) as usize));
            all[..50_000].to_vec()
        };
        (0..if self == Self::Churned { 4 } else { 0 }).map(round).collect()
    }

    /// From back to front, for a contestant that keeps no order of its own.
    pub fn bodies_as_drawn(self) -> Vec<Body> {
        let mut joined = Vec::from_iter(self.bodies().into_iter().enumerate());
        for (turn, body) in (joined.len()..).zip(self.churn().concat()) {
            joined[body].0 = turn;
        }
        joined.sort_by_key(|(turn, body)| (body.z, *turn));
        joined.into_iter().map(|pair| pair.1).collect()
    }
}

/// Random numbers from 0 to 1.
fn units() -> impl FnMut() -> f32 {
    let mut state = 1_u64;
    move || {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (state >> 40) as f32 / (1 << 24) as f32
    }
}

/// Writes a label's twelve characters and returns true, if it changes in this frame. All do in frame 0.
pub fn write_label(text: &mut String, label: usize, frame: usize) -> bool {
    let changes = frame == 0 || label % 10 == frame % 10;
    if changes {
        text.clear();
        write!(text, "Score:{:06}", (label * 7_919 + frame * 104_729) % 1_000_000)
            .expect("a string takes it");
    }
    changes
}

/// Still bodies by their place, each with its turn to be drawn.
pub struct Cells {
    columns: usize,
    cells: Vec<Vec<(usize, Body)>>,
}

impl Cells {
    const SIDE: f32 = 64.0;

    pub fn new(workload: Workload) -> Self {
        let [columns, rows] = workload.size().map(|side| (side / Self::SIDE) as usize + 1);
        let mut cells = vec![Vec::new(); columns * rows];
        for (turn, body) in
            workload.bodies().into_iter().enumerate().filter(|_| workload.is_panned())
        {
            let [column, row] = body.position.map(|at| (at / Self::SIDE) as usize);
            cells[row * columns + column].push((turn, body));
        }
        Self { columns, cells }
    }

    /// Timed frames go cell by cell. Only the frame that is compared pays for the exact order.
    pub fn visit(&self, corner: [f32; 2], in_exact_order: bool, mut draw: impl FnMut(&Body)) {
        let half = SPRITE_SIDE as f32 / 2.0;
        let span = |start: f32, length: f32| {
            ((start - half) / Self::SIDE) as usize..=((start + length + half) / Self::SIDE) as usize
        };
        let near = span(corner[1], HEIGHT).flat_map(|row| {
            span(corner[0], WIDTH).flat_map(move |column| &self.cells[row * self.columns + column])
        });
        if in_exact_order {
            let mut near = Vec::from_iter(near);
            near.sort_by_key(|pair| pair.0);
            near.into_iter().for_each(|pair| draw(&pair.1));
        } else {
            near.for_each(|pair| draw(&pair.1));
        }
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

/// A white shape that shows which way it is turned, inside a clear border.
pub fn sprite_pixel(image: u8, x: u32, y: u32) -> [u8; 4] {
    let is_inside = (1..SPRITE_SIDE - 1).contains(&x) && (1..SPRITE_SIDE - 1).contains(&y);
    let level = if x < y { 255 } else { 128 - 16 * image };
    [level, level, level, if is_inside { 255 } else { 0 }]
}

/// The CPU time of the whole process, and the wall time, from one frame to the next.
#[derive(Default)]
pub struct Stopwatch {
    laps: Vec<(ProcessTime, Instant)>,
}

impl Stopwatch {
    pub fn lap(&mut self) {
        self.laps.push((ProcessTime::now(), Instant::now()));
    }

    /// The median CPU milliseconds, and the mean on the wall, as a GPU takes its frames in bursts.
    pub fn print(&self) {
        let laps = &self.laps[WARM_UP_FRAMES..];
        let cpu = laps.windows(2).map(|pair| pair[1].0.duration_since(pair[0].0).as_secs_f64());
        let mut cpu = Vec::from_iter(cpu);
        let wall = (laps[cpu.len()].1 - laps[0].1).as_secs_f64() / cpu.len() as f64;
        println!("{} {}", 1e3 * median(&mut cpu), 1e3 * wall);
    }
}

pub fn median(values: &mut [f64]) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}
