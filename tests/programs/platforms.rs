//! One game, played by the same keys and clicks on X11, Wayland and Windows, and in Firefox and WebKitGTK.
//!
//! Each is a window on an X server that has a French keyboard. Keys are given by X11's numbers for their places.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::LazyLock;

use crate::desktop::Desktop;
use crate::support::*;
use crate::web::serve_with;

// The probe's own keys, by their names in the US.
const G: u32 = 42;
const K: u32 = 45;
const M: u32 = 58;
const P: u32 = 33;
const Q: u32 = 24;
const W: u32 = 25;
const X: u32 = 53;
const Z: u32 = 52;

pub static LINUX_PROBE: LazyLock<PathBuf> = LazyLock::new(|| {
    let mut tool = scratch_tool(&built_tool());
    unpack_probe(&mut tool, HOST_FEATURES, "tar -xf", "linux").join("probe")
});

/// Bundles the probe, and returns the folder that the archive holds. The probe's source is gone by then.
fn unpack_probe(tool: &mut Command, features: &str, unpack: &str, name: &str) -> PathBuf {
    let ((_parent, game), out) =
        (probe_package("Probe", features), Path::new(SCRATCH_TARGET).join("bundles").join(name));
    let _ = fs::remove_dir_all(&out);
    tool.current_dir(game).args(["bundle", "--debug", "--out"]).arg(out.join("archive"));
    succeed(tool.args((name == "windows").then_some("--target=x86_64-pc-windows-gnu")));
    succeed(Command::new("sh").arg("-c").arg(format!("{unpack} archive")).current_dir(&out));
    out.join("probe")
}

struct Session {
    program: Option<Running>,
    _window_manager: Running,
    desktop: Desktop,
    /// How much of the log has been waited through.
    read: usize,
}

impl Session {
    fn new() -> Self {
        let desktop = Desktop::of_size(640, 480);
        succeed(desktop.command("setxkbmap").arg("fr"));
        let _window_manager = Running(
            desktop
                .command("openbox")
                .env("HOME", desktop.home.path())
                .stderr(Stdio::null())
                .spawn()
                .unwrap(),
        );
        wait_for("the window manager", || {
            succeed(desktop.command("xprop").arg("-root")).contains("_NET_SUPPORTED").then_some(())
        });
        Self { program: None, _window_manager, desktop, read: 0 }
    }

    fn file(&self, name: &str) -> PathBuf {
        self.desktop.home.path().join(name)
    }

    fn command(&self, line: &str) -> Command {
        let mut words = line.split(' ');
        let mut command = self.desktop.command(words.next().unwrap());
        command
            .args(words)
            .env("HOME", self.desktop.home.path())
            .env("LANG", "C.UTF-8")
            .env_remove("CARGO_MANIFEST_DIR");
        command
    }

    /// Then clicks the middle of the probe's red square.
    fn start(&mut self, command: &mut Command) {
        let log = File::create(self.file("log")).unwrap();
        // Mesa adds a line to a file for each frame that it shows.
        command
            .env("GALLIUM_HUD", "fps")
            .env("GALLIUM_HUD_PERIOD", "0")
            .env("GALLIUM_HUD_OPACITY", "0");
        command
            .env("GALLIUM_HUD_VISIBLE", "false")
            .env("GALLIUM_HUD_DUMP_DIR", self.desktop.home.path());
        (self.program, self.read) = (
            Some(Running(command.stdout(log.try_clone().unwrap()).stderr(log).spawn().unwrap())),
            0,
        );
        self.expect("enter ");
        let is_red = |pixel: &[u8; 4]| pixel[..3] == [255, 0, 0];
        let screen = self.desktop.wait_for("the probe", |screen| {
            screen.pixels().iter().filter(|pixel| is_red(pixel)).count() > 1_000
        });
        let [first, last] =
            [screen.pixels().iter().position(is_red), screen.pixels().iter().rposition(is_red)]
                .map(Option::unwrap);
        self.desktop.xdotool(&format!(
            "mousemove {} {} click 1",
            (first % 640 + last % 640) / 2,
            (first / 640 + last / 640) / 2
        ));
        self.expect("Mouse Up");
        self.wait_for_the_keyboard();
    }

    /// A window gets it some time after it is clicked or restored, and keys are lost until then.
    fn wait_for_the_keyboard(&mut self) {
        wait_for("a key arrive", || {
            self.desktop.xdotool("key 61 sleep 0.2");
            self.log()[self.read..].find("released Slash")
        });
    }

    fn log(&self) -> String {
        String::from_utf8_lossy(&fs::read(self.file("log")).unwrap_or_default()).into()
    }

    fn press(&self, key: u32) {
        self.desktop.xdotool(&format!("key {key}"));
    }

    /// Reads the log up to the next line that has this, and returns the rest of that line.
    #[track_caller]
    fn expect(&mut self, part: &str) -> String {
        wait_for(part, || {
            let text = self.log();
            let start = self.read + text[self.read..].find(part)? + part.len();
            self.read = start + text[start..].find('\n')?;
            Some(text[start..self.read].trim_end().into())
        })
    }

    fn plays_by_keys_and_mouse(&mut self) {
        for (key, line) in [(W, "W is Z"), (61, "released Slash")] {
            self.press(key);
            self.expect(line);
        }
        for (button, line) in [(3, "Right false"), (2, "Middle false")] {
            self.desktop.xdotool(&format!("click {button}"));
            self.expect(line);
        }
        // A browser counts pixels, of which Firefox gives few sideways.
        for (button, axis) in [(5, 1), (7, 0)] {
            self.desktop.xdotool(&format!("click {button}"));
            let notches = self.expect("wheel [");
            let notches: f32 = notches.split([',', ']']).nth(axis).unwrap().trim().parse().unwrap();
            assert!((0.15..1.5).contains(&notches), "button {button} turns {notches} notches");
        }
    }

    /// `paste` and `copy` are other programs on the same clipboard.
    fn types_and_shares_the_clipboard(&mut self, paste: &mut Command, copy: &mut Command) {
        self.press(K);
        self.expect("typing");
        // A, a dead circumflex and E, the é under the 2, an apostrophe, and Shift with the colon for a slash.
        self.press(24);
        self.expect(r#"text "a""#);
        self.desktop.xdotool("sleep 0.5 key 34 26 11 13 Shift_L+60");
        self.expect(r#"text "aêé'/""#);
        // Control with the keys that say A and X.
        self.desktop.xdotool("key Control_L+24 Control_L+53");
        self.expect(r#"text """#);
        wait_for("the text on the clipboard", || {
            (paste.output().unwrap().stdout == "aêé'/".as_bytes()).then_some(())
        });

        let mut owner = Running(
            copy.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap(),
        );
        owner.0.stdin.take().unwrap().write_all("secret ü".as_bytes()).unwrap();
        // Wine and browsers take a moment to hear of a new owner.
        wait_for("the paste", || {
            self.desktop.xdotool("sleep 0.3 key Control_L+24 Control_L+55 sleep 0.3");
            self.log().find("secret ü")
        });
        self.desktop.xdotool("key Return");
        self.expect(r#"typed "secret ü""#);
    }

    fn types_beside_xclip(&mut self) {
        let [mut paste, mut copy] = ["-out", "-in -quiet"]
            .map(|way| self.command(&format!("xclip -selection clipboard {way}")));
        self.types_and_shares_the_clipboard(&mut paste, &mut copy);
    }

    fn reads_its_package(&mut self) {
        self.press(X);
        PROBE_READS_ITS_PACKAGE.into_iter().for_each(|line| _ = self.expect(line));
        self.press(G);
        self.expect("loaded Ok(true)");
    }

    fn rests(&mut self) {
        let frames = self.file("fps");
        self.press(Z);
        self.expect("still for a second");
        let before = fs::read(&frames).unwrap();
        self.expect("still for two");
        assert!(
            !before.is_empty() && fs::read(&frames).unwrap() == before,
            "a still picture is drawn again"
        );
        self.desktop.wait_for("what a timer changes", |screen| {
            !screen.pixels().contains(&[0, 0, 255, 255])
        });
    }

    fn reports_a_panic_at_its_next_start(&mut self, command: &mut Command, system: &str) {
        self.press(P);
        self.expect("on purpose");
        self.start(command);
        self.read = 0;
        assert_is_the_probes_crash(&self.expect("CrashReport "), system);
    }
}

/// A test that fails shows it.
impl Drop for Session {
    fn drop(&mut self) {
        println!("{}", self.log());
    }
}

#[test]
#[ignore = "needs Xvfb, Mesa, Openbox, xdotool, xclip and ImageMagick, and builds the tool and a scratch package"]
fn on_x11() {
    let mut session = Session::new();
    let mut probe = session.command("env");
    session.start(probe.arg(&*LINUX_PROBE));
    session.plays_by_keys_and_mouse();
    session.types_beside_xclip();
    session.reads_its_package();
    assert!(session.file("probe/mine").exists());
    succeed(&mut session.command("setxkbmap ru"));
    session.press(W);
    session.expect("W is Ц");
    session.press(Q);
    session.expect("caught true");
    session.rests();
    assert!(!session.file("probe/crash/report.save").exists());
    session.reports_a_panic_at_its_next_start(&mut probe, "linux");
    session.desktop.xdotool("key alt+F4");
    assert!(
        wait_for("the window close", || session.program.as_mut()?.0.try_wait().unwrap()).success()
    );
}

#[test]
#[ignore = "needs uim, locales and all that X11's test does"]
fn an_input_method_of_x11_types_korean_and_leaves_play_alone() {
    let mut session = Session::new();
    succeed(&mut session.command("setxkbmap us"));
    succeed(session.command("localedef -f UTF-8 -i ko_KR").arg(session.file("ko_KR.UTF-8")));
    let [mut method, mut probe] =
        ["uim-xim --engine=byeoru", "env XMODIFIERS=@im=uim"].map(|line| {
            let mut command = session.command(line);
            command.env("LANG", "ko_KR.UTF-8").env("LOCPATH", session.file(""));
            command
        });
    let _method = Running(method.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap());
    wait_for("the input method", || {
        succeed(&mut session.command("xprop -root XIM_SERVERS")).contains("uim").then_some(())
    });
    session.start(probe.arg(&*LINUX_PROBE));
    session.press(K);
    session.expect("typing");
    session.desktop.xdotool("sleep 0.5 key Shift_L+space g k s r m f space Return");
    session.expect(r#"typed "한글 ""#);
    session.press(W);
    session.expect("W is W");
}

#[test]
#[ignore = "needs Weston, wl-clipboard and all that X11's test does"]
fn on_wayland() {
    let mut session = Session::new();
    let in_weston = |line: &str| {
        let mut command = session.command(line);
        command.env_remove("DISPLAY").env("WAYLAND_DISPLAY", session.file("wayland"));
        command
    };
    let [mut probe, mut paste, mut copy] =
        ["env", "wl-paste --no-newline", "wl-copy --foreground"].map(in_weston);
    let mut weston = session.command("weston --backend=x11-backend.so --use-pixman --width=640 --height=480 --socket=wayland --no-config");
    let _weston = Running(
        weston.env("XDG_RUNTIME_DIR", session.file("")).stderr(Stdio::null()).spawn().unwrap(),
    );
    wait_for("Weston", || session.file("wayland").exists().then_some(()));
    session.start(probe.arg(&*LINUX_PROBE));
    session.plays_by_keys_and_mouse();
    session.types_and_shares_the_clipboard(&mut paste, &mut copy);
    session.rests();
}

#[test]
#[ignore = "needs Wine, MinGW, icoutils, the x86_64-pc-windows-gnu target and all that X11's test does"]
fn on_windows() {
    let mut tool = tool(&built_tool(), Path::new(ROOT));
    // MinGW's tools cannot take a path with a space.
    tool.env("CARGO_TARGET_DIR", Path::new(SCRATCH_TARGET).join("windows"));
    let program = unpack_probe(&mut tool, "'audio'", "unzip -q", "windows").join("probe.exe");
    let headers = succeed(Command::new("x86_64-w64-mingw32-objdump").arg("-p").arg(&program));
    assert!(headers.contains("(Windows GUI)"));
    assert!(
        succeed(Command::new("wrestool").arg(&program))
            .contains("'MAINICON' --language=1033 [type=group_icon")
    );

    let mut session = Session::new();
    // Rust takes random numbers from a library that Debian's Wine lacks, so this one passes the call on.
    fs::write(session.file("random.def"), "EXPORTS\nProcessPrng = advapi32.SystemFunction036")
        .unwrap();
    let mut linker = session.command("x86_64-w64-mingw32-gcc -shared -o");
    succeed(
        linker.arg(program.with_file_name("bcryptprimitives.dll")).arg(session.file("random.def")),
    );
    let mut probe = session.command("wine");
    probe
        .arg(program)
        .env("WINEDEBUG", "-all")
        .env("WINEDLLOVERRIDES", "mscoree,mshtml,winemenubuilder.exe=");
    session.start(&mut probe);
    session.plays_by_keys_and_mouse();
    session.desktop.xdotool(
        "mousedown 1 mousemove_relative 300 300 mouseup 1 mousemove_relative -- -300 -300",
    );
    session.expect("Mouse Up");
    session.types_beside_xclip();
    session.reads_its_package();
    let window = succeed(&mut session.command("xdotool getactivewindow"));
    for (action, line) in [("windowminimize", "pause"), ("windowactivate", "resume")] {
        session.desktop.xdotool(&format!("{action} {} sleep 0.5", window.trim()));
        session.expect(line);
    }
    session.wait_for_the_keyboard();
    assert!(!session.log().contains("size [1, 1]"));
    session.rests();
    session.reports_a_panic_at_its_next_start(&mut probe, "windows");
    let _ = session.command("wineserver --kill").status();
}

#[test]
#[ignore = "needs Firefox, WebKitGTK, the wasm32 target and all that X11's test does"]
fn in_firefox_and_webkit() {
    const PREFERENCES: [&str; 8] = [
        "'browser.dom.window.dump.enabled', true",
        "'webgl.force-enabled', true",
        "'datareporting.policy.dataSubmissionEnabled', false",
        "'termsofuse.bypassNotification', true",
        "'browser.aboutwelcome.enabled', false",
        "'browser.startup.homepage_override.mstone', 'ignore'",
        // So that it looks up no host of its own. A page on this machine is still reached.
        "'network.dns.disabled', true",
        "'network.manage-offline-status', false",
    ];
    let (_parent, game) = full_probe_package("Probe");
    let (_server, url) = serve_with(&game, &[]);
    let webkit = format!(
        "/usr/lib/{}-linux-gnu/webkit2gtk-4.1/MiniBrowser --enable-write-console-messages-to-stdout=true --geometry=640x480",
        std::env::consts::ARCH
    );
    for browser in ["firefox-esr --no-remote --kiosk --width 640 --height 480 --profile .", &webkit]
    {
        let mut session = Session::new();
        fs::write(
            session.file("user.js"),
            PREFERENCES.map(|setting| format!("user_pref({setting});\n")).concat(),
        )
        .unwrap();
        session.start(session.command(browser).arg(&url).current_dir(session.file("")));
        session.plays_by_keys_and_mouse();
        session.types_beside_xclip();
        session.reads_its_package();
        session.press(48);
        session.expect("released Apostrophe");
        session.press(49);
        session.expect("released Backquote");
        session.press(M);
        session.expect(r#"Bought { product: "gems 💎", coins: 100 }"#);
    }
}
