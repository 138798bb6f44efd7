//! Times contestants in turn, each in a process and a window of its own.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use footlight::{Image, Tolerance};

use crate::Outcome;
use crate::display::Xvfb;
use crate::workload::{Workload, median};

const ROUNDS: usize = 5;
/// The contestants round corners differently, so a few pixels on each sprite's edges differ.
const SAME_PICTURE: Tolerance = Tolerance::new(2, 0.01);
/// They also flatten a letter's curves differently.
const SAME_LETTERS: Tolerance = Tolerance::new(24, 0.01);

#[derive(Clone, Copy, PartialEq)]
pub enum Driver {
    /// Mesa accepts every call and draws nothing, which leaves the framework's own cost.
    Noop,
    Llvmpipe,
}

impl Driver {
    pub const BOTH: [Self; 2] = [Self::Noop, Self::Llvmpipe];

    pub fn label(self) -> &'static str {
        if self == Self::Noop { "none" } else { "llvmpipe" }
    }
}

/// A program, its first argument, and what it is to do.
#[derive(Clone, Copy)]
pub struct Entry<'a>(pub &'a Path, pub &'static str, pub Workload);

pub fn build_peer() -> Outcome<PathBuf> {
    let manifest = Path::new(env!("CARGO_MANIFEST_DIR")).join("macroquad/Cargo.toml");
    let target = std::env::current_exe()?.with_file_name("peers");
    let mut cargo = Command::new(env!("CARGO"));
    cargo
        .args(["build", "--release", "--locked", "--manifest-path"])
        .arg(manifest)
        .arg("--target-dir")
        .arg(&target);
    if !cargo.status()?.success() {
        return Err("macroquad's side did not build".into());
    }
    Ok(target.join("release/macroquad-contestant"))
}

pub struct Race(Xvfb);

impl Race {
    pub fn start() -> Outcome<Self> {
        Xvfb::start().map(Self)
    }

    /// Each one's milliseconds per frame: the median of its rounds' medians.
    pub fn time<const N: usize>(&self, entries: [Entry; N], driver: Driver) -> Outcome<[f64; N]> {
        let folder = tempfile::tempdir()?;
        let frames = if driver == Driver::Noop { 120 } else { 16 };
        let mut times = [[0.0; ROUNDS]; N];
        for round in 0..ROUNDS {
            for (entry, times) in entries.iter().zip(&mut times) {
                times[round] =
                    self.play(*entry, driver, frames, &folder.path().join("last.png"))?;
            }
        }
        Ok(times.map(|mut times| median(&mut times)))
    }

    /// Holds each one's twelfth frame against the first one's.
    pub fn check_pictures(&self, entries: &[Entry]) -> Outcome<()> {
        let (folder, mut pictures) = (tempfile::tempdir()?, Vec::new());
        for (number, entry) in entries.iter().enumerate() {
            let path = folder.path().join(format!("{number}.png"));
            self.play(*entry, Driver::Llvmpipe, 12, &path)?;
            pictures.push(opaque(&Image::load(path)?));
            let tolerance = if entry.2 == Workload::Labels { SAME_LETTERS } else { SAME_PICTURE };
            if let Err(mismatch) = tolerance.compare(&pictures[0], &pictures[number]) {
                return Err(format!(
                    "pictures 0 and {number} in {} differ: {mismatch}",
                    folder.keep().display()
                )
                .into());
            }
        }
        Ok(())
    }

    fn play(
        &self,
        Entry(program, role, workload): Entry,
        driver: Driver,
        frames: usize,
        picture: &Path,
    ) -> Outcome<f64> {
        let mut command = Command::new(program);
        command
            .args([role, workload.name(), &frames.to_string()])
            .arg(picture)
            .env("DISPLAY", &self.0.display);
        if driver == Driver::Noop {
            // Mesa crashes with the first but not the second.
            command.env("GALLIUM_NOOP", "1").env("GALLIUM_THREAD", "0");
        }
        let output = command.stderr(Stdio::inherit()).output()?;
        if !output.status.success() {
            return Err(format!("{} ended with {}", program.display(), output.status).into());
        }
        Ok(String::from_utf8(output.stdout)?.trim().parse()?)
    }
}

/// A window's alpha channel is never shown.
fn opaque(picture: &Image) -> Image {
    Image::from_fn(picture.width(), picture.height(), |x, y| {
        picture.pixel(x, y).expect("inside").with_alpha(1.0)
    })
}
