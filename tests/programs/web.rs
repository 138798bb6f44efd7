//! Web builds, played in Chromium.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::path::Path;
use std::process::Stdio;
use std::time::SystemTime;

use footlight::{Color, Image};
use serde_json::json;

use crate::browser::Browser;
use crate::server::Server;
use crate::support::*;
use crate::visits::lead_the_probe;

const NOTICE: &str = "(it => it.hidden ? '' : it.textContent)(document.getElementById('notice'))";
/// Keeps what a game asks of the device inside the page.
const FAKE_DEVICE: &str = "
    navigator.vibrate = (milliseconds) => console.log(`vibrate ${milliseconds}`);
    navigator.share = async ({ text }) => console.log(`share ${text}`);
    window.open = (url) => console.log(`open ${url}`);
    WakeLock.prototype.request = async (kind) => console.log(`wake ${kind}`);";

/// Builds and serves the game in `folder`, and returns the server and its address.
fn serve(folder: &Path) -> (Running, String) {
    serve_with(folder, &[])
}

pub fn serve_with(folder: &Path, flags: &[&str]) -> (Running, String) {
    // Two probes would be built into one file.
    static ONE_AT_A_TIME: std::sync::Mutex<()> = std::sync::Mutex::new(());
    let _turn = ONE_AT_A_TIME.lock();
    let mut command = tool(&built_tool(), folder);
    let mut server = Running(
        command
            .args(["web", "--serve", "--port", "0"])
            .args(flags)
            .stdout(Stdio::piped())
            .spawn()
            .unwrap(),
    );
    let lines = BufReader::new(server.0.stdout.take().unwrap()).lines().map(Result::unwrap);
    let url = lines
        .filter_map(|line| line.split(' ').find(|word| word.starts_with("http")).map(String::from))
        .next();
    let url = url.expect("the build failed");
    assert!(url.starts_with("http://127.0.0.1:"));
    (server, url)
}

#[test]
#[ignore = "needs Chromium, PulseAudio and the wasm32 target"]
fn the_demo_is_played_by_clicks_touches_and_keys() {
    let [title, field, pause] = golden_frames();
    // The editor's example shares this build of the framework.
    let features = cross_features_flag() + ",footlight/design";
    let (_server, url) = serve_with(Path::new(ROOT), &[&features]);
    let mut browser = Browser::start();
    browser.set_screen(480, 270, 2);
    browser.open(&url);
    browser.wait_for_picture("the title", |page| same_in(page, &title, HEADING));

    // A page is silent until it is touched.
    browser.mouse("mousePressed", 20, 20);
    browser.mouse("mouseReleased", 20, 20);
    browser.speakers.wait_for("the music", is_the_title_music);

    browser.mouse("mousePressed", 240, 150);
    browser.mouse("mouseReleased", 240, 150);
    let start = browser.wait_for_picture("the field", |page| same_in(page, &field, PAUSE_BUTTON));

    browser.touch("touchStart", &[(0, 40, 135)]);
    browser.wait_for_picture("a walk", |page| !same_in(page, &start, GROUND));
    browser.touch("touchStart", &[(0, 40, 135), (1, 462, 18)]);
    browser.touch("touchEnd", &[]);
    browser.wait_for_picture("the pause dialog", |page| same_in(page, &pause, PANEL));

    browser.mouse("mousePressed", 240, 186);
    browser.mouse("mouseReleased", 240, 169);
    browser.wait_for_picture("the title again", |page| same_in(page, &title, HEADING));
    browser.press("Escape");
    wait_for("the end", || {
        browser.evaluate(NOTICE).as_str()?.starts_with("The game has ended").then_some(())
    });
    assert_eq!(browser.complaints, [""; 0]);
}

#[test]
#[ignore = "needs Chromium, PulseAudio and the wasm32 target"]
fn a_game_in_lua_is_played() {
    let ([title, cellar], (_parent, game)) = (dungeon_frames(), dungeon_package());
    let (_server, url) = serve(&game);
    let mut browser = Browser::start();
    browser.set_screen(480, 300, 2);
    browser.open(&url);
    assert_eq!([(); 2].map(|()| browser.wait_for_line("recursion\t")), ["stack overflow"; 2]);
    browser.wait_for_picture("the title", |page| same_in(page, &title, DUNGEON_HEADING));

    browser.press("Enter");
    let start =
        browser.wait_for_picture("the cellar", |page| same_in(page, &cellar, DUNGEON_CHESTS));
    wait_for("a walk", || {
        browser.touch("touchStart", &[(0, 100, 200)]);
        browser.touch("touchMove", &[(0, 160, 200)]);
        std::thread::sleep(std::time::Duration::from_millis(300));
        browser.touch("touchEnd", &[]);
        (!same_in(&browser.wait_for_picture("the page", |_| true), &start, DUNGEON_CHESTS))
            .then_some(())
    });
    assert_eq!(browser.complaints, [""; 0]);
}

#[test]
#[ignore = "needs Chromium, PulseAudio and the wasm32 target"]
fn a_page_gives_a_game_its_whole_lifecycle() {
    const LABEL: &str = r#"<script>alert("星 & é")</script>"#;
    let (_parent, game) = full_probe_package(LABEL);
    let (_server, url) = serve(&game);

    let mut browser = Browser::start();
    browser.set_screen(200, 200, 1);
    browser.call(
        "Emulation.setUserAgentOverride",
        json!({ "userAgent": "", "acceptLanguage": "pt-BR" }),
    );
    browser.call("Emulation.setTimezoneOverride", json!({ "timezoneId": "Asia/Tokyo" }));
    browser.call("Page.addScriptToEvaluateOnNewDocument", json!({ "source": FAKE_DEVICE }));
    browser.open(&url);
    let seconds: u64 = browser.wait_for_line("enter pt-BR 32400 ").parse().unwrap();
    assert!(SystemTime::UNIX_EPOCH.elapsed().unwrap().as_secs().abs_diff(seconds) < 600);
    assert_eq!(browser.evaluate("document.title"), LABEL);

    follows_size_and_density(&mut browser);
    tracks_pointers(&mut browser);
    pauses_and_is_silent_while_hidden(&mut browser);
    survives_a_lost_context(&mut browser);
    reads_a_pad(&mut browser);
    takes_composed_text(&mut browser);
    reads_its_package_and_talks_to_its_page(&mut browser);
    serves_device_requests(&mut browser);
    does_work_and_reaches_servers(&mut browser);
    a_touch_takes_the_focus_back_from_another_frame(&mut browser);
    saves_outlast_the_page_and_a_full_quota(&mut browser);
    pauses_as_its_tab_is_left_or_closed(&mut browser, &url);

    takes_composed_text(&mut browser);
    rests_and_has_no_multisampling(&mut browser);

    browser.press("KeyP");
    assert!(browser.wait_for_line("panicked at src/main.rs").ends_with("<b>on purpose</b>"));
    assert!(browser.evaluate(NOTICE).as_str().unwrap().ends_with("<b>on purpose</b>"));
    browser.call("Page.reload", json!({}));
    assert_is_the_probes_crash(&browser.wait_for_line("CrashReport "), "web");

    a_returning_player_gets_a_new_build(&mut browser, &game);
}

fn reads_its_package_and_talks_to_its_page(browser: &mut Browser) {
    const REQUESTS: &str = "performance.getEntriesByType('resource').filter((it) => it.name.includes('/assets/')).map((it) => it.initiatorType).join()";
    assert_eq!(browser.evaluate(REQUESTS), "");
    browser.press("KeyG");
    browser.wait_for_line("loaded Ok(true)");
    assert_eq!(
        browser.evaluate(REQUESTS),
        "fetch",
        "a loading screen makes no request that blocks"
    );
    browser.press("KeyX");
    PROBE_READS_ITS_PACKAGE
        .into_iter()
        .chain(["folder None"])
        .for_each(|line| _ = browser.wait_for_line(line));
    browser.press("KeyM");
    browser.wait_for_line(r#"Bought { product: "gems 💎", coins: 100 }"#);
    browser.press("KeyH");
    browser.wait_for_line("share I scored 9");
}

fn does_work_and_reaches_servers(browser: &mut Browser) {
    browser.press("KeyF");
    assert_eq!(browser.wait_for_line("worked on another thread: "), "false");
    lead_the_probe(&Server::start(), |visit, lines| {
        browser.evaluate(&format!("footlight.send('visit', {visit})"));
        Vec::from_iter((0..lines).map(|_| browser.wait_for_line("net ")))
    });
    // Chromium remarks on each that has failed.
    let remarks = ["\"Failed to load resource", "\"WebSocket connection to"];
    browser.complaints.retain(|line| !remarks.iter().any(|remark| line.starts_with(remark)));
}

fn rests_and_has_no_multisampling(browser: &mut Browser) {
    assert_eq!(browser.evaluate("gl.getParameter(gl.SAMPLES)"), 0);
    browser.press("KeyZ");
    browser.wait_for_line("still for a second");
    let before = browser.evaluate("draws");
    browser.wait_for_line("still for two");
    assert!(before.is_number() && browser.evaluate("draws") == before);
}

/// From a server that has browsers keep every file for an hour.
fn a_returning_player_gets_a_new_build(browser: &mut Browser, game: &Path) {
    let (server, folder) = (TcpListener::bind("127.0.0.1:0").unwrap(), game.join("site"));
    let url = format!("http://{}/index.html", server.local_addr().unwrap());
    std::thread::spawn(move || {
        for mut client in server.incoming().flatten() {
            let folder = folder.clone();
            std::thread::spawn(move || {
                let request = Vec::from_iter(
                    BufReader::new(&client)
                        .lines()
                        .map_while(Result::ok)
                        .take_while(|line| !line.is_empty()),
                );
                let file =
                    fs::read(folder.join(&request.first()?.split([' ', '?']).nth(1)?[1..])).ok()?;
                let head = format!(
                    "HTTP/1.0 200 OK\r\nCache-Control: max-age=3600\r\nContent-Length: {}\r\n\r\n",
                    file.len()
                );
                client.write_all(&[head.as_bytes(), &file].concat()).ok()
            });
        }
    });
    for edition in ["first", "second"] {
        fs::write(game.join("page.js"), format!("console.log('edition {edition}')")).unwrap();
        succeed(tool(&built_tool(), game).args(["web", "--out", "site"]));
        browser.open("about:blank");
        browser.open(&url);
        browser.wait_for_line(&format!("edition {edition}"));
        browser.wait_for_line("enter ");
    }
    let version = fs::read_to_string(game.join("site/VERSION.txt")).unwrap();
    let address = browser.evaluate(
        "performance.getEntriesByType('resource').find((it) => it.name.includes('.wasm')).name",
    );
    assert!(version.contains(address.as_str().unwrap().split_once("?v=").unwrap().1));
}

/// A red square in the middle of blue, sharp to the pixel.
fn is_the_probe(page: &Image) -> bool {
    let (edge, middle) = (page.width() / 4, page.height() / 2);
    [page.pixel(edge - 1, middle), page.pixel(edge, middle)]
        == [0x0000ff, 0xff0000].map(|rgb| Some(Color::hex(rgb)))
}

fn follows_size_and_density(browser: &mut Browser) {
    assert_eq!(browser.wait_for_line("size "), "[200, 200] at 1");
    browser.wait_for_picture("the probe", is_the_probe);
    for (side, density) in [(200, 3), (100, 2)] {
        browser.set_screen(side, side, density);
        let pixels = side * density;
        browser.wait_for_line(&format!("size [{pixels}, {pixels}] at {density}"));
        browser.wait_for_picture("the probe resized", |page| {
            page.width() == pixels && is_the_probe(page)
        });
    }
}

fn tracks_pointers(browser: &mut Browser) {
    browser.touch("touchStart", &[(0, 10, 20)]);
    browser.touch("touchStart", &[(0, 10, 20), (1, 70, 80)]);
    browser.touch("touchEnd", &[(0, 10, 20)]);
    browser.touch("touchCancel", &[]);
    browser.mouse("mousePressed", 50, 50);
    browser.mouse("mouseReleased", 150, 50);
    for line in [
        "Finger(0) Down [10, 20]",
        "Finger(1) Down [70, 80]",
        "Finger(0) Up [10, 20]",
        "Finger(1) Cancel",
        "Mouse Down [50, 50]",
        "Mouse Up [150, 50]",
    ] {
        browser.wait_for_line(line);
    }
}

fn pauses_and_is_silent_while_hidden(browser: &mut Browser) {
    browser.press("KeyT");
    browser.speakers.wait_for("the tone", |heard| is_the_tone(heard, 48_000.0));
    browser.while_hidden(|browser| {
        browser.wait_for_line("pause");
        browser.speakers.wait_for("silence", is_silence);
    });
    browser.wait_for_line("resume");
    browser.speakers.wait_for("the tone again", |heard| is_the_tone(heard, 48_000.0));
}

fn saves_outlast_the_page_and_a_full_quota(browser: &mut Browser) {
    let save = |browser: &mut Browser, key| {
        browser.press(key);
        browser.wait_for_line("saved after ")
    };
    assert_eq!(save(browser, "KeyS"), r#""": Ok(()) in ["Notes"]"#);
    assert_eq!(save(browser, "KeyB"), r#""é": Err(NoSpace) in ["Notes"]"#);
    browser.call("Page.reload", json!({}));
    browser.wait_for_line("enter ");
    assert_eq!(save(browser, "KeyS"), r#""é": Ok(()) in ["Notes"]"#);
    browser.evaluate("localStorage['footlight/probe/%4eotes.save'] += '!'");
    // The default font has none of the Japanese that was typed.
    browser.complaints.retain(|line| !line.starts_with("DejaVu Sans: there is no glyph"));
    assert_eq!(browser.complaints, [""; 0]);
    assert_eq!(save(browser, "KeyS"), r#""é": Ok(()) in ["Notes"]"#);
    assert!(browser.complaints.drain(..).next().unwrap().contains("the save is damaged"));
}

fn pauses_as_its_tab_is_left_or_closed(browser: &mut Browser, url: &str) {
    const KEY: &str = "localStorage['footlight/probe/farewell.save']";
    let ways: [fn(&mut Browser); 2] = [|browser| browser.open("about:blank"), Browser::close_tab];
    for leave in ways {
        browser.evaluate(&format!("delete {KEY}"));
        browser.press("KeyO");
        browser.wait_for_line("saving on pause");
        leave(browser);
        browser.open(url);
        browser.wait_for_line("enter ");
        wait_for("the save", || browser.evaluate(KEY).as_str().map(drop));
    }
}

fn survives_a_lost_context(browser: &mut Browser) {
    browser.evaluate("void (window.loser = gl.getExtension('WEBGL_lose_context'))");
    for _ in 0..2 {
        browser.evaluate("loser.loseContext()");
        browser.wait_for_line("pause");
        browser.wait_for_picture("a blank page", |page| !is_the_probe(page));
        browser.evaluate("loser.restoreContext()");
        browser.wait_for_line("resume");
        browser.wait_for_picture("the probe again", is_the_probe);
    }
}

fn a_touch_takes_the_focus_back_from_another_frame(browser: &mut Browser) {
    browser.evaluate(
        "document.body.appendChild(document.createElement('iframe')).contentWindow.focus()",
    );
    browser.evaluate("document.querySelector('iframe').style.cssText = 'width: 1px; height: 1px'");
    assert_eq!(browser.evaluate("document.activeElement.tagName"), "IFRAME");
    browser.touch("touchStart", &[(0, 50, 50)]);
    browser.touch("touchEnd", &[]);
    wait_for("the focus", || {
        (browser.evaluate("document.activeElement.tagName") == "CANVAS").then_some(())
    });
}

fn reads_a_pad(browser: &mut Browser) {
    browser.evaluate(
        "navigator.getGamepads = () => [null, window.pad];
        window.pad = { connected: true, axes: [-0.6, 0, 0, 0], buttons: [0, 0, 0, 1].map((it) => ({ pressed: it > 0 })) }",
    );
    browser.wait_for_line("pressed Pad(North)");
    browser.wait_for_line("walk [-50, 0]");
    browser.evaluate("window.pad = null");
    browser.wait_for_line("walk [0, 0]");
}

fn takes_composed_text(browser: &mut Browser) {
    browser.press("KeyK");
    wait_for("the hidden field", || {
        (browser.evaluate("document.activeElement.tagName") == "TEXTAREA").then_some(())
    });
    browser.call("Input.insertText", json!({ "text": "secret? " }));
    browser.call(
        "Input.imeSetComposition",
        json!({ "text": "にほん", "selectionStart": 3, "selectionEnd": 3 }),
    );
    browser.call("Input.insertText", json!({ "text": "日本😀" }));
    browser.press("Enter");
    assert_eq!(browser.wait_for_line("typed "), r#""secret? 日本😀""#);
    wait_for("the canvas", || {
        (browser.evaluate("document.activeElement.tagName") == "CANVAS").then_some(())
    });
}

fn serves_device_requests(browser: &mut Browser) {
    browser.press("KeyR");
    for line in ["vibrate 250", "open https://example.invalid/a?b=c", "wake screen"] {
        assert_eq!(browser.wait_for_line(line), "");
    }
    browser.press("KeyC");
    // A slow machine can only make it longer.
    let seconds: f32 = browser.wait_for_line("five frames took ").parse().unwrap();
    assert!(seconds > 0.85, "{seconds}");
}
