//! Times contestants in turn, each in a process and a window of its own.

use std::path::Path;
use std::process::Command;

use footlight::{Image, Tolerance};

use crate::Outcome;
use crate::display::{Xvfb, show_on};
use crate::tools::run;
use crate::workload::{Workload, median};

pub const COMPARED_FRAME: usize = 12;
const ROUNDS: usize = 5;
/// The contestants round corners differently, so a few pixels on each sprite's edges differ.
const SAME_PICTURE: Tolerance = Tolerance::new(2, 0.01);
/// They also flatten a letter's curves differently.
const SAME_LETTERS: Tolerance = Tolerance::new(24, 0.01);
/// Its movers show in only a thousandth of the pixels.
const SAME_BACKDROP: Tolerance = Tolerance::new(2, 0.000_1);

#[derive(Clone, Copy, PartialEq)]
pub enum Driver {
    /// Mesa accepts every call and draws nothing, which leaves the framework's own cost.
    Noop,
    Llvmpipe,
    /// That of the user's own display.
    Installed,
}

impl Driver {
    pub const BOTH: [Self; 2] = [Self::Noop, Self::Llvmpipe];

    pub fn label(self) -> &'static str {
        match self {
            Self::Noop => "none",
            Self::Llvmpipe => "llvmpipe",
            Self::Installed => "the display's",
        }
    }
}

/// A program, its first argument, and what it is to do.
#[derive(Clone, Copy)]
pub struct Entry<'a>(pub &'a Path, pub &'static str, pub Workload);

pub struct Race {
    display: String,
    /// There is none on the user's own display.
    server: Option<Xvfb>,
}

impl Race {
    pub fn start() -> Outcome<Self> {
        let server = Xvfb::start()?;
        Ok(Self { display: server.display.clone(), server: Some(server) })
    }

    pub fn on_display() -> Outcome<Self> {
        let display = std::env::var("DISPLAY").map_err(|_| "--display needs DISPLAY to be set")?;
        Ok(Self { display, server: None })
    }

    /// Each one's CPU milliseconds per frame: the median of its rounds' medians.
    pub fn time<const N: usize>(&self, entries: [Entry; N], driver: Driver) -> Outcome<[f64; N]> {
        Ok(self.figures(entries, driver)?.map(|figures| figures[0]))
    }

    pub fn figures<const N: usize>(
        &self,
        entries: [Entry; N],
        driver: Driver,
    ) -> Outcome<[Vec<f64>; N]> {
        let folder = tempfile::tempdir()?;
        let frames = if driver == Driver::Llvmpipe { 16 } else { 120 };
        alternate(
            entries
                .map(|entry| self.command(entry, driver, frames, &folder.path().join("last.png"))),
        )
    }

    /// Holds each one's twelfth frame against the first one's.
    pub fn check_pictures(&self, entries: &[Entry]) -> Outcome<()> {
        let (folder, mut pictures) = (tempfile::tempdir()?, Vec::new());
        let driver = if self.server.is_some() { Driver::Llvmpipe } else { Driver::Installed };
        for (number, entry) in entries.iter().enumerate() {
            let path = folder.path().join(format!("{number}.png"));
            run(&mut self.command(*entry, driver, COMPARED_FRAME, &path))?;
            pictures.push(opaque(&Image::load(path)?));
            let tolerance = match entry.2 {
                Workload::Labels => SAME_LETTERS,
                Workload::Backdrop => SAME_BACKDROP,
                _ => SAME_PICTURE,
            };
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

    fn command(
        &self,
        Entry(program, role, workload): Entry,
        driver: Driver,
        frames: usize,
        picture: &Path,
    ) -> Command {
        let mut command = Command::new(program);
        show_on(&mut command, &self.display)
            .args([role, workload.name(), &frames.to_string()])
            .arg(picture);
        match driver {
            // Mesa crashes with the first but not the second.
            Driver::Noop => command.env("GALLIUM_NOOP", "1").env("GALLIUM_THREAD", "0"),
            Driver::Llvmpipe => &mut command,
            // They turn vsync off, in Mesa and in NVIDIA's driver.
            Driver::Installed => command.env("vblank_mode", "0").env("__GL_SYNC_TO_VBLANK", "0"),
        };
        command
    }
}

/// Runs them in turn, and returns the median of each figure that each prints.
pub fn alternate<const N: usize>(mut commands: [Command; N]) -> Outcome<[Vec<f64>; N]> {
    let mut rounds = [(); N].map(|()| Vec::<Vec<f64>>::new());
    for _ in 0..ROUNDS {
        for (command, rounds) in commands.iter_mut().zip(&mut rounds) {
            rounds.push(run(command)?.trim().split(' ').map(str::parse).collect::<Result<_, _>>()?);
        }
    }
    Ok(rounds.map(|rounds| {
        let figure = |place| median(&mut Vec::from_iter(rounds.iter().map(|round| round[place])));
        (0..rounds[0].len()).map(figure).collect()
    }))
}

/// A window's alpha channel is never shown.
fn opaque(picture: &Image) -> Image {
    Image::from_fn(picture.width(), picture.height(), |x, y| {
        picture.pixel(x, y).expect("inside").with_alpha(1.0)
    })
}
