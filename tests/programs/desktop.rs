//! The demo in a real window.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};

use footlight::{Color, Image, Tolerance};

use crate::support::*;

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

    fn command(&self, program: impl AsRef<Path>) -> Command {
        let mut command = without_display(program);
        command.env("DISPLAY", &self.display);
        command
    }

    fn xdotool(&self, actions: &str) {
        succeed(self.command("xdotool").args(actions.split(' ')));
    }

    /// Waits until the X server's own picture of the screen passes the test.
    fn wait_for(&self, what: &str, holds: impl Fn(&Image) -> bool) -> Image {
        wait_for(what, || {
            let png = self
                .command("import")
                .args(["-window", "root", "png24:-"])
                .output()
                .unwrap()
                .stdout;
            Some(Image::from_bytes("the screen", &png).unwrap()).filter(&holds)
        })
    }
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
    let [title, field, pause] = golden_frames();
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

#[cfg(unix)]
#[test]
#[ignore = "needs Xvfb, Mesa and xdotool, and builds a scratch package"]
fn a_desktop_gives_a_game_its_locale_calendar_links_and_frame_cap() {
    use std::fs;
    use std::os::unix::fs::PermissionsExt;

    let (parent, package) = probe_package("Probe");
    succeed(scratch_cargo(&package).arg("build"));

    // The only program on the game's path, so that no browser can start.
    let opener = parent.path().join("xdg-open");
    fs::write(&opener, "#!/bin/sh\necho \"$1\" > \"$0.log\"\n").unwrap();
    fs::set_permissions(&opener, fs::Permissions::from_mode(0o755)).unwrap();

    let desktop = Desktop::start();
    let log = parent.path().join("log");
    let mut command = desktop.command(host_builds().join("debug/probe"));
    command.env("PATH", parent.path()).env("LANGUAGE", "pt_BR").env("TZ", "JST-9");
    let _game = Running(command.stderr(fs::File::create(&log).unwrap()).spawn().unwrap());
    let logged = |start: &str| {
        wait_for(start, || {
            let text = fs::read_to_string(&log).ok().filter(|text| text.ends_with('\n'))?;
            text.lines()
                .find_map(|line| line.strip_prefix("info: ")?.strip_prefix(start).map(String::from))
        })
    };

    let seconds: u64 = logged("enter pt-BR 32400 ").parse().unwrap();
    assert!(std::time::UNIX_EPOCH.elapsed().unwrap().as_secs().abs_diff(seconds) < 600);
    desktop.xdotool("mousemove 50 50 key r key c");
    let opened =
        || fs::read_to_string(opener.with_extension("log")).ok().filter(|url| !url.is_empty());
    assert_eq!(wait_for("the link", opened), "https://example.invalid/a?b=c\n");
    // A slow machine can only make it longer.
    assert!(logged("five frames took ").parse::<f32>().unwrap() > 0.85);
}

#[test]
#[ignore = "needs Xvfb, Mesa and ImageMagick, and builds the tool and a scratch package"]
fn a_saved_image_shows_in_the_viewer_and_in_a_running_debug_build() {
    let (_parent, package) = new_package("Repainted");
    succeed(scratch_cargo(&package).arg("build"));
    let file = package.join("assets/star.png");
    let (desktop, game) = (Desktop::start(), host_builds().join("debug/repainted"));
    let mut viewer = desktop.command(built_tool());
    viewer.arg("view").arg(&file);

    for (mut command, color) in
        [(desktop.command(game), [255, 0, 255, 255]), (viewer, [0, 255, 255, 255])]
    {
        let _program = Running(command.spawn().unwrap());
        desktop.wait_for("a window", |screen| screen.pixels().iter().any(|it| it[..3] == [255; 3]));
        Image::from_fn(30, 30, |_, _| Color::from_bytes(color)).save_png(&file).unwrap();
        desktop.wait_for("the new image", |screen| screen.pixels().contains(&color));
    }
}
