//! A job as files, for the contestants that are not written in Rust.

use std::fmt::Display;
use std::fs;
use std::path::Path;

use footlight::{Color, Image};

use crate::Outcome;
use crate::sheet::{self, LETTER_WIDTH};
use crate::workload::{
    self, ASCENT, Body, DT, FONT_SIZE, HEIGHT, Job, SPRITE_SIDE, WIDTH, Workload,
};

/// A JIT compiler needs more than a few frames.
const WARM_UP_SECONDS: f32 = 2.0;

/// Writes `workload.txt`, `sheet.png` and `font.ttf`.
pub fn write(job: &Job, folder: &Path) -> Outcome<()> {
    let is_text = job.workload == Workload::Labels;
    let cells = if is_text { sheet::CELLS } else { job.workload.images() };
    let (texels, width) = (sheet::texels(job.workload, cells), SPRITE_SIDE * u32::from(cells));
    Image::from_fn(width, SPRITE_SIDE, |x, y| Color::from_bytes(texels[(y * width + x) as usize]))
        .save_png(folder.join("sheet.png"))?;
    fs::write(folder.join("font.ttf"), dejavu::sans_mono::regular())?;

    let bodies = job.workload.bodies_as_drawn();
    let mut text = settings(job) + &columns(&bodies);
    if is_text {
        text += &labels(bodies.len(), job.frames);
    }
    Ok(fs::write(folder.join("workload.txt"), text)?)
}

/// A line has a name and its value, or `name[]` and many, with spaces between them.
fn list(name: &str, values: impl IntoIterator<Item: Display>) -> String {
    format!("{name}[]{}\n", String::from_iter(values.into_iter().map(|value| format!(" {value}"))))
}

fn settings(job: &Job) -> String {
    let numbers = [
        ("frames", job.frames as f32),
        ("warm_up_seconds", WARM_UP_SECONDS),
        ("width", WIDTH),
        ("height", HEIGHT),
        ("side", SPRITE_SIDE as f32),
        ("dt", DT),
        ("font_size", FONT_SIZE.into()),
        ("ascent", ASCENT),
        ("letter_width", LETTER_WIDTH),
    ];
    let corners = |axis: usize| {
        (1..=job.frames)
            .map(move |frame| job.workload.camera_corner(frame).unwrap_or_default()[axis])
    };
    format!("name {}\n", job.workload.name())
        + &numbers.map(|(name, number)| format!("{name} {number}\n")).concat()
        + &list("corner_x", corners(0))
        + &list("corner_y", corners(1))
}

fn columns(bodies: &[Body]) -> String {
    let column = |name, of: fn(&Body) -> f32| list(name, bodies.iter().map(of));
    [
        column("x", |body| body.position[0]),
        column("y", |body| body.position[1]),
        column("speed_x", |body| body.velocity[0]),
        column("speed_y", |body| body.velocity[1]),
        column("spin", |body| body.spin),
        column("red", |body| body.tint[0].into()),
        column("green", |body| body.tint[1].into()),
        column("blue", |body| body.tint[2].into()),
        column("image", |body| body.image.into()),
        column("moves", |body| body.moves.into()),
    ]
    .concat()
}

/// For each frame, the labels that change and what they then say. Frame 0 has them all.
fn labels(count: usize, frames: usize) -> String {
    let changes = |frame| {
        let change = |label| {
            let mut text = String::new();
            workload::write_label(&mut text, label, frame).then_some((label, text))
        };
        let (changed, texts): (Vec<_>, Vec<_>) = (0..count).filter_map(change).unzip();
        list(&format!("changed_{frame}"), changed) + &list(&format!("text_{frame}"), texts)
    };
    (0..=frames).map(changes).collect()
}
