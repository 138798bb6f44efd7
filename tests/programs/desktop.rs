//! The demo in a real window.

use std::fs;
use std::io::{BufRead, BufReader, Read};
use std::path::Path;
use std::process::{Command, Stdio};

use footlight::{Color, Image, Tolerance};
use tempfile::TempDir;

use crate::sound_server::{SoundServer, sound_from};
use crate::support::*;

pub struct Desktop {
    display: String,
    /// Keeps games away from this machine's own saves and speakers.
    pub home: TempDir,
    _server: Running,
}

impl Desktop {
    fn start() -> Self {
        Self::of_size(960, 540)
    }

    pub fn of_size(width: u32, height: u32) -> Self {
        let arguments =
            format!("-displayfd 1 -screen 0 {width}x{height}x24 -noreset -nolisten tcp");
        let arguments = arguments.split(' ');
        let mut server =
            Running(Command::new("Xvfb").args(arguments).stdout(Stdio::piped()).spawn().unwrap());
        let number =
            BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self { display: format!(":{number}"), home: TempDir::new().unwrap(), _server: server }
    }

    pub fn command(&self, program: impl AsRef<Path>) -> Command {
        let mut command = without_display(program);
        command
            .env("DISPLAY", &self.display)
            .env("XDG_DATA_HOME", self.home.path())
            .env_remove("FOOTLIGHT_SAVES");
        sound_from(&self.home, &mut command);
        command
    }

    pub fn xdotool(&self, actions: &str) {
        succeed(self.command("xdotool").args(actions.split(' ')));
    }

    /// Waits until the X server's own picture of the screen passes the test.
    pub fn wait_for(&self, what: &str, holds: impl Fn(&Image) -> bool) -> Image {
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
    desktop.xdotool("mousemove 480 372 click 1");
    desktop.wait_for("the title again", |screen| same_in(screen, &title, HEADING));

    desktop.xdotool("search --name Emberfield windowsize 480 270 mousemove 20 20");
    desktop.wait_for("a smaller title", |screen| screen.pixel(190, 150) == title.pixel(380, 300));

    desktop.xdotool("key Escape");
    desktop.wait_for("the window close", |screen| {
        screen.pixels().iter().all(|pixel| pixel[..3] == [0; 3])
    });
    assert!(game.0.wait().unwrap().success());
}

#[test]
#[ignore = "needs Xvfb, Mesa, xdotool and ImageMagick"]
fn the_demo_resumes_after_it_is_killed_while_paused() {
    let [title, field, pause] = golden_frames();
    let desktop = Desktop::start();
    let game = Running(desktop.command(DEMO).spawn().unwrap());
    desktop.wait_for("the title", |screen| same_in(screen, &title, HEADING));
    desktop.xdotool("mousemove 480 300 click 1");
    let start = desktop.wait_for("the field", |screen| same_in(screen, &field, PAUSE_BUTTON));
    desktop.xdotool("keydown Left");
    desktop.wait_for("a walk", |screen| !same_in(screen, &start, GROUND));
    desktop.xdotool("keyup Left key Escape");
    let left = desktop.wait_for("the pause dialog", |screen| same_in(screen, &pause, PANEL));
    drop(game);

    let moved = desktop.home.path().join("moved");
    fs::rename(desktop.home.path().join("emberfield/saves"), &moved).unwrap();
    let _game = Running(desktop.command(DEMO).env("FOOTLIGHT_SAVES", &moved).spawn().unwrap());
    desktop.wait_for("the field as it was left", |screen| {
        same_in(screen, &pause, PANEL) && same_in(screen, &left, GROUND)
    });
    assert!(!same_in(&left, &pause, GROUND));
}

#[test]
#[ignore = "needs Xvfb, Mesa, xdotool and ImageMagick"]
fn a_game_recorded_in_a_window_and_killed_replays_to_the_same_picture() {
    let [title, field, pause] = golden_frames();
    let desktop = Desktop::start();
    let replay = desktop.home.path().join("bug.replay");
    let game = Running(desktop.command(DEMO).arg("--record").arg(&replay).spawn().unwrap());
    desktop.wait_for("the title", |screen| same_in(screen, &title, HEADING));
    desktop.xdotool("mousemove 480 300 click 1");
    let start = desktop.wait_for("the field", |screen| same_in(screen, &field, PAUSE_BUTTON));
    desktop.xdotool("keydown Shift_L keydown Left");
    desktop.wait_for("a run", |screen| !same_in(screen, &start, GROUND));
    desktop.xdotool("keyup Left keyup Shift_L key Escape");
    let seen = desktop.wait_for("the pause dialog", |screen| same_in(screen, &pause, PANEL));
    drop(game);

    let tested = footlight::Harness::replay(emberfield::app(), &replay).unwrap().screenshot();
    Tolerance::BACKENDS.compare(&tested, &seen).unwrap();
    for (mut command, flags) in
        [(without_display(DEMO), "--headless"), (desktop.command(DEMO), "--backend gl")]
    {
        command.arg("--replay").arg(&replay);
        Tolerance::BACKENDS.compare(&tested, &screenshot(command, flags)).unwrap();
    }
}

#[test]
#[ignore = "needs Xvfb, Mesa and PulseAudio"]
fn the_demo_is_silent_with_one_warning_until_a_sound_server_plays_its_music() {
    let desktop = Desktop::start();
    let log = desktop.home.path().join("log");
    let _game =
        Running(desktop.command(DEMO).stderr(fs::File::create(&log).unwrap()).spawn().unwrap());
    let logged = || fs::read_to_string(&log).unwrap();
    wait_for("the warning", || logged().ends_with('\n').then_some(()));
    // The second is as after a restart of the server.
    for _ in 0..2 {
        SoundServer::start(&desktop.home).wait_for("the music", is_the_title_music);
    }
    assert!(logged().starts_with("warn: there is no sound device, so the game is silent"));
    assert_eq!(logged().lines().count(), 1, "{}", logged());
}

#[test]
#[ignore = "needs Xvfb, Mesa and ALSA's library"]
fn with_no_sound_server_the_music_goes_to_alsa() {
    let desktop = Desktop::start();
    let pipe = desktop.home.path().join("pipe");
    succeed(Command::new("mkfifo").arg(&pipe));
    let device = format!("pcm.default {{ type file; slave.pcm {{ type null }} file {pipe:?} }}");
    fs::write(desktop.home.path().join("asound.conf"), device).unwrap();
    let _game = Running(desktop.command(DEMO).spawn().unwrap());

    let (sender, parts) = std::sync::mpsc::sync_channel(0);
    std::thread::spawn(move || {
        let (mut pipe, mut part) = (fs::File::open(pipe).unwrap(), [[[0; 4]; 2]; 4_800]);
        while pipe.read_exact(part.as_flattened_mut().as_flattened_mut()).is_ok() {
            let _ = sender.send(part.map(|frame| frame.map(f32::from_le_bytes)));
        }
    });
    wait_for("the music", || parts.try_recv().ok().filter(|part| is_the_title_music(part)));
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs Xvfb, Mesa and xdotool, and builds a scratch package"]
fn a_desktop_gives_a_game_its_locale_calendar_links_and_frame_cap() {
    use std::os::unix::fs::PermissionsExt;

    let parent = TempDir::new().unwrap();

    // The only program on the game's path, so that no browser can start.
    let opener = parent.path().join("xdg-open");
    fs::write(&opener, "#!/bin/sh\necho \"$1\" > \"$0.log\"\n").unwrap();
    fs::set_permissions(&opener, fs::Permissions::from_mode(0o755)).unwrap();

    let desktop = Desktop::start();
    let log = parent.path().join("log");
    let mut command = desktop.command(&*crate::platforms::LINUX_PROBE);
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

/// Counts its runs in `on_pause`, and logs the slots that it finds. `TITLE` is its title.
#[cfg(target_os = "linux")]
const KEEPER: &str = r#"
use footlight::prelude::*;

struct Keeper;

impl Screen for Keeper {
    fn on_enter(&mut self, cx: &mut Context) {
        let runs: Option<u32> = cx.saves().load("runs").unwrap();
        println!("{runs:?} {:?}", cx.saves().slots().unwrap());
        cx.saves().delete("world").unwrap();
    }

    fn on_pause(&mut self, cx: &mut Context) {
        let runs: u32 = cx.saves().load("runs").unwrap().unwrap_or(0);
        cx.saves().save("runs", &(runs + 1)).unwrap();
    }
}

fn main() -> footlight::Result<()> {
    App::new(std::env::var("TITLE").unwrap(), Keeper).run_with(Flags::from_args())
}"#;

#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs Xvfb and Mesa, and builds the tool and a scratch package"]
fn progress_outlasts_signals_a_new_title_and_a_renamed_program() {
    use std::os::unix::process::ExitStatusExt;

    let (parent, package) = new_package("Keeper", HOST_FEATURES);
    fs::write(package.join("src/main.rs"), KEEPER).unwrap();
    succeed(scratch_cargo(&package).arg("build"));
    let (desktop, program) = (Desktop::start(), host_builds().join("debug/keeper"));
    let renamed = parent.path().join("keeper (1)");
    fs::copy(&program, &renamed).unwrap();

    // As the first release left them.
    let (old, new) =
        (desktop.home.path().join("tower-wars/saves"), desktop.home.path().join("keeper/saves"));
    fs::create_dir_all(&old).unwrap();
    for name in ["progress.save", "world.save"] {
        fs::copy(Path::new(ROOT).join("tests/saves/format-1").join(name), old.join(name)).unwrap();
    }

    let mut headless = desktop.command(&program);
    headless.args(["--headless", "--frames", "999999999999"]).env("FOOTLIGHT_SAVES", &new);
    for (mut command, title, signal, expected) in [
        (desktop.command(&program), "Tower Wars", libc::SIGTERM, r#"None ["progress", "world"]"#),
        (desktop.command(&program), "Tower Wars", libc::SIGINT, r#"Some(1) ["progress", "runs"]"#),
        (desktop.command(&renamed), "Turmkrieg", libc::SIGHUP, r#"Some(2) ["progress", "runs"]"#),
        (headless, "塔", libc::SIGTERM, r#"Some(3) ["progress", "runs"]"#),
    ] {
        // A test that is run in the background inherits signals that are ignored.
        let mut launcher = desktop.command("env");
        launcher.arg("--default-signal").arg(command.get_program()).args(command.get_args());
        launcher.envs(
            command.env("TITLE", title).get_envs().filter_map(|(name, value)| Some((name, value?))),
        );
        let mut game = Running(launcher.stdout(Stdio::piped()).spawn().unwrap());
        let line = BufReader::new(game.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        assert_eq!(line, expected);
        succeed(Command::new("sh").arg("-c").arg(format!("kill -{signal} {}", game.0.id())));
        assert_eq!(game.0.wait().unwrap().signal(), Some(signal));
    }
    assert_eq!(footlight::Saves::in_folder(&new).load("runs"), Ok(Some(4_u32)));
    assert_eq!(
        fs::read(new.join("progress.save")).unwrap(),
        fs::read(old.join("progress.save")).unwrap()
    );
    assert!(old.join("world.save").exists());
}

#[test]
#[ignore = "needs Xvfb, Mesa and ImageMagick, and builds the tool and a scratch package"]
fn a_saved_image_shows_in_the_viewer_and_in_a_running_debug_build() {
    let (_parent, package) = new_package("Repainted", HOST_FEATURES);
    succeed(scratch_cargo(&package).arg("build"));
    let file = package.join("assets/star.png");
    let (desktop, game) = (Desktop::start(), host_builds().join("debug/repainted"));
    let mut viewer = desktop.command(built_tool_with_viewer());
    viewer.arg("view").arg(&file);

    for (mut command, color) in
        [(desktop.command(game), [255, 0, 255, 255]), (viewer, [0, 255, 255, 255])]
    {
        let _program = Running(command.spawn().unwrap());
        desktop.wait_for("a window", |screen| {
            screen.pixels().iter().any(|pixel| pixel[..3] == [255; 3])
        });
        Image::from_fn(30, 30, |_, _| Color::from_bytes(color)).save_png(&file).unwrap();
        desktop.wait_for("the new image", |screen| screen.pixels().contains(&color));
    }
}

const PRINTS_FILES: &str = r#"use footlight::prelude::*;

footlight::assets!();

fn main() -> footlight::Result<()> {
    let early = std::env::var_os("EARLY").map(|_| Image::from(res::STAR_PNG));
    let enter = move |cx: &mut Context| {
        let width = early.clone().unwrap_or_else(|| res::STAR_PNG.into()).width();
        println!("{} {}", width == 7, res::all().text("new.txt").is_ok());
        cx.quit();
    };
    App::new("Stale", enter).run_with(Flags::from_args())
}
"#;

#[test]
#[ignore = "needs Xvfb and Mesa, and builds the tool and a scratch package"]
fn files_that_are_newer_than_a_debug_build_count_from_the_start_if_hot_reload_is_on() {
    let (_parent, package) = new_package("Stale", HOST_FEATURES);
    fs::write(package.join("src/main.rs"), PRINTS_FILES).unwrap();
    succeed(scratch_cargo(&package).arg("build"));
    let desktop = Desktop::start();
    let game = || desktop.command(host_builds().join("debug/stale"));
    assert_eq!(succeed(&mut game()), "false false\n");

    Image::from_fn(7, 7, |_, _| Color::WHITE).save_png(package.join("assets/star.png")).unwrap();
    fs::write(package.join("assets/new.txt"), "new").unwrap();
    assert_eq!(succeed(&mut game()), "true true\n");
    assert_eq!(succeed(game().env("EARLY", "1")), "true true\n");
    for repeatable in [&["--headless"][..], &["--frames", "1"], &["--record", "run.replay"]] {
        assert_eq!(succeed(game().current_dir(&package).args(repeatable)), "false false\n");
    }
}
