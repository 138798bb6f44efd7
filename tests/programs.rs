//! The demo and the examples, run as programs.

use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Output, Stdio};
use std::time::{Duration, Instant};

use footlight::{Image, Tolerance};

const DEMO: &str = env!("CARGO_BIN_EXE_emberfield");
/// Only a hang takes this long.
const PATIENCE: Duration = Duration::from_secs(60);

fn without_display(program: impl AsRef<Path>) -> Command {
    let mut command = Command::new(program.as_ref());
    command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
    command
}

#[track_caller]
fn succeed(command: &mut Command) -> String {
    let Output { status, stdout, stderr } = command.output().unwrap();
    assert!(status.success(), "{command:?} failed: {}", String::from_utf8_lossy(&stderr));
    String::from_utf8(stdout).unwrap()
}

#[track_caller]
fn screenshot(mut command: Command, flags: &str) -> Image {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("a shot.png");
    succeed(command.args(flags.split(' ')).arg("--screenshot").arg(&file));
    Image::load(file).unwrap()
}

#[test]
fn help_lists_every_flag_and_a_bad_flag_fails() {
    let help = succeed(without_display(DEMO).arg("--help"));
    for flag in [
        "--headless",
        "--frames N",
        "--screenshot FILE",
        "--size WxH",
        "--seed N",
        "--backend gl|cpu",
    ] {
        assert!(help.contains(flag), "{help}");
    }
    let refused = without_display(DEMO).arg("--sead=1").output().unwrap();
    assert_eq!(refused.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&refused.stderr).starts_with("--sead: there is no such flag"));
}

#[test]
fn a_headless_run_follows_its_size_seed_and_frames() {
    let run = |flags: &str| {
        screenshot(without_display(DEMO), &format!("--headless --size 480x300 {flags}"))
    };
    let first = run("--seed 5 --frames 90");
    assert_eq!((first.width(), first.height()), (480, 300));
    assert!(first.pixels() == run("--seed 5 --frames 90").pixels());
    assert!(first.pixels() != run("--seed 6 --frames 90").pixels());
    assert!(first.pixels() != run("--seed 5 --frames 80").pixels());
}

#[test]
fn a_screenshot_that_cannot_be_written_fails_by_name() {
    let output = without_display(DEMO)
        .args(["--headless", "--screenshot", "Cargo.toml/shot.png"])
        .output()
        .unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(
        String::from_utf8_lossy(&output.stderr).contains("Cargo.toml/shot.png: cannot write it")
    );
}

#[cfg(target_os = "linux")]
#[test]
fn with_no_display_the_demo_plays_itself() {
    let folder = tempfile::tempdir().unwrap();
    let report = succeed(without_display(DEMO).env("TMPDIR", folder.path()));
    assert!(report.contains("no display"), "{report}");
    let pictures: Vec<_> =
        report.lines().filter(|line| line.ends_with(".png")).map(Image::load).collect();
    assert!(pictures.len() == 4 && pictures.iter().all(Result::is_ok), "{report}");
}

fn built_examples() -> Vec<PathBuf> {
    let mut cargo = Command::new(env!("CARGO"));
    let messages =
        succeed(cargo.args(["build", "--workspace", "--examples", "--message-format=json"]));
    let messages =
        messages.lines().map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap());
    let examples: Vec<_> =
        messages.filter_map(|message| message["executable"].as_str().map(PathBuf::from)).collect();
    assert_eq!(examples.len(), std::fs::read_dir("framework/examples").unwrap().count());
    examples
}

#[test]
#[ignore = "needs surfaceless EGL, and builds the examples"]
fn gl_draws_every_example_as_the_cpu_does() {
    for example in built_examples() {
        for size in ["960x540", "1333x801"] {
            let [gl, cpu] = ["gl", "cpu"].map(|backend| {
                screenshot(
                    without_display(&example),
                    &format!("--headless --frames 40 --size {size} --backend {backend}"),
                )
            });
            let background = cpu.pixel(cpu.width() / 2, cpu.height() - 40).unwrap().to_bytes();
            let drawn = cpu
                .pixels()
                .iter()
                .filter(|&&pixel| pixel != background && pixel != [0, 0, 0, 255]);
            assert!(drawn.count() > 2_000, "{example:?} is blank");
            Tolerance::BACKENDS
                .compare(&cpu, &gl)
                .unwrap_or_else(|it| panic!("{example:?} at {size}: {it}"));
        }
    }
}

/// A child process that ends with the test.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

struct Desktop {
    display: String,
    _server: Running,
}

impl Desktop {
    fn start() -> Self {
        let arguments = "-displayfd 1 -screen 0 960x540x24 -noreset -nolisten tcp".split(' ');
        let mut server =
            Running(Command::new("Xvfb").args(arguments).stdout(Stdio::piped()).spawn().unwrap());
        let number =
            BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self { display: format!(":{number}"), _server: server }
    }

    fn command(&self, program: &str) -> Command {
        let mut command = without_display(program);
        command.env("DISPLAY", &self.display);
        command
    }

    fn xdotool(&self, actions: &str) {
        succeed(self.command("xdotool").args(actions.split(' ')));
    }

    /// Waits until the X server's own picture of the screen passes the test.
    fn wait_for(&self, what: &str, holds: impl Fn(&Image) -> bool) -> Image {
        let deadline = Instant::now() + PATIENCE;
        loop {
            let png = self
                .command("import")
                .args(["-window", "root", "png24:-"])
                .output()
                .unwrap()
                .stdout;
            let screen = Image::from_bytes("the screen", &png).unwrap();
            if holds(&screen) {
                return screen;
            }
            assert!(Instant::now() < deadline, "never saw {what}");
        }
    }
}

/// Whether a rectangle is the same in two pictures, but for flames and sparks.
fn same_in(a: &Image, b: &Image, [x, y, width, height]: [u32; 4]) -> bool {
    let crop = |image: &Image| {
        Image::from_fn(width, height, |dx, dy| image.pixel(x + dx, y + dy).unwrap())
    };
    Tolerance::new(4, 0.15).compare(&crop(a), &crop(b)).is_ok()
}

#[test]
#[ignore = "needs Xvfb and Mesa"]
fn a_window_shows_what_a_headless_run_draws() {
    let desktop = Desktop::start();
    let expected = screenshot(without_display(DEMO), "--headless --frames 20");
    for backend in ["gl", "cpu"] {
        let actual = screenshot(desktop.command(DEMO), &format!("--frames 20 --backend {backend}"));
        Tolerance::BACKENDS.compare(&expected, &actual).unwrap();
    }
}

#[test]
#[ignore = "needs Xvfb, Mesa, xdotool and ImageMagick"]
fn the_demo_is_played_in_a_window_by_mouse_and_keys() {
    const HEADING: [u32; 4] = [180, 100, 600, 90];
    const PAUSE_BUTTON: [u32; 4] = [904, 16, 40, 40];
    const PANEL: [u32; 4] = [320, 150, 320, 230];
    const GROUND: [u32; 4] = [100, 100, 300, 300];
    let [title, field, pause] = ["title", "field", "pause"]
        .map(|name| Image::load(format!("tests/frames/{name}.png")).unwrap());
    let desktop = Desktop::start();
    let mut game = Running(desktop.command(DEMO).args(["--seed", "0"]).spawn().unwrap());

    desktop.wait_for("the title", |screen| same_in(screen, &title, HEADING));
    desktop.xdotool("mousemove 480 300 click 1");
    let start = desktop.wait_for("the field", |screen| same_in(screen, &field, PAUSE_BUTTON));

    // Walking scrolls the ground.
    desktop.xdotool("keydown Left");
    let west = desktop.wait_for("a walk by key", |screen| !same_in(screen, &start, GROUND));
    desktop.xdotool("keyup Left mousemove 900 270 mousedown 1");
    desktop.wait_for("a walk by mouse", |screen| !same_in(screen, &west, GROUND));

    desktop.xdotool("mouseup 1 key Escape");
    desktop.wait_for("the pause dialog", |screen| same_in(screen, &pause, PANEL));
    desktop.xdotool("mousemove 480 338 click 1");
    desktop.wait_for("the title again", |screen| same_in(screen, &title, HEADING));

    desktop.xdotool("search --name Emberfield windowsize 480 270 mousemove 20 20");
    desktop.wait_for("a smaller title", |screen| screen.pixel(190, 150) == title.pixel(380, 300));

    desktop.xdotool("key Escape");
    desktop.wait_for("the window close", |screen| {
        screen.pixels().iter().all(|pixel| pixel[..3] == [0; 3])
    });
    assert!(game.0.wait().unwrap().success());
}
