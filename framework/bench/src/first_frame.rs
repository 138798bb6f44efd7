//! The time from starting a game to its first frame, as the X server's screen shows it.

use std::fs::File;
use std::os::unix::fs::FileExt;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use crate::Outcome;
use crate::display::{self, Xvfb};
use crate::workload::median;

const ROUNDS: usize = 11;
/// It is in a window's background, whether that is in the corner or in the centre.
const WATCHED: [u64; 2] = [300, 150];
const POLL: Duration = Duration::from_micros(500);
const PATIENCE: Duration = Duration::from_secs(30);

/// Each one's median over alternating rounds. Its background must be blue.
pub fn milliseconds<const N: usize>(games: [&Path; N]) -> Outcome<[f64; N]> {
    let folder = tempfile::tempdir()?;
    let server = Xvfb::start_with(&["-fbdir".as_ref(), folder.path().as_os_str()])?;
    let pixel = Pixel::open(&folder.path().join("Xvfb_screen0"))?;
    let mut times = [[0.0; ROUNDS]; N];
    for round in 0..ROUNDS {
        for (game, times) in games.iter().zip(&mut times) {
            pixel.wait_until_blue_is(false)?;
            let start = Instant::now();
            let mut game = display::show_on(&mut Command::new(game), &server.display).spawn()?;
            let shown = pixel.wait_until_blue_is(true);
            times[round] = start.elapsed().as_secs_f64() * 1e3;
            game.kill()?;
            game.wait()?;
            shown?;
        }
    }
    Ok(times.map(|mut times| median(&mut times)))
}

/// Xvfb keeps its screen in a file of the XWD format.
struct Pixel {
    screen: File,
    offset: u64,
}

impl Pixel {
    fn open(path: &Path) -> Outcome<Self> {
        let (screen, mut header) = (File::open(path)?, [[0; 4]; 20]);
        screen.read_exact_at(header.as_flattened_mut(), 0)?;
        let [header_bytes, row_bytes, colors] =
            [0, 12, 19].map(|field| u64::from(u32::from_be_bytes(header[field])));
        let [x, y] = WATCHED;
        Ok(Self { screen, offset: header_bytes + 12 * colors + y * row_bytes + 4 * x })
    }

    fn wait_until_blue_is(&self, wanted: bool) -> Outcome<()> {
        let (start, mut bytes) = (Instant::now(), [0; 4]);
        while start.elapsed() < PATIENCE {
            self.screen.read_exact_at(&mut bytes, self.offset)?;
            let [_, red, _, blue] = u32::from_ne_bytes(bytes).to_be_bytes();
            if (blue > red) == wanted {
                return Ok(());
            }
            std::thread::sleep(POLL);
        }
        Err(format!("the game's window did not {}", if wanted { "show" } else { "close" }).into())
    }
}
