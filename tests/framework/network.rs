//! The real client, against servers on loopback.

use std::thread;
use std::time::{Duration, Instant};

use footlight::prelude::*;
use footlight::{Request, TaskId};

use crate::server::{PATIENCE, Server};
use crate::support::*;
use crate::tasks::{connect, fetch};

/// Runs frames until the log has so many entries, and takes them.
#[track_caller]
pub fn hear(game: &mut Harness, log: &Log, count: usize) -> String {
    let deadline = Instant::now() + PATIENCE;
    while log.count() < count {
        assert!(Instant::now() < deadline, "heard only {:?}", log.take());
        game.frame(FRAME);
        thread::sleep(Duration::from_millis(1));
    }
    log.take()
}

struct Online {
    game: Harness,
    log: Log,
    server: Server,
}

impl Online {
    fn new() -> Self {
        Self::with(Server::start())
    }

    fn with(server: Server) -> Self {
        let mut game = empty_game();
        game.use_real_network();
        Self { game, log: Log::default(), server }
    }

    fn request(&self, path: &str) -> Request {
        Request::get(&self.server.url("http", path))
    }

    fn socket(&self, path: &str) -> Request {
        Request::get(&self.server.url("ws", path))
    }

    #[track_caller]
    fn hear(&mut self, count: usize) -> String {
        hear(&mut self.game, &self.log, count)
    }

    #[track_caller]
    fn fetch(&mut self, request: impl Into<Request>) -> String {
        self.game.with_context(|cx| fetch(&self.log, request, cx));
        self.hear(1)
    }

    #[track_caller]
    fn get(&mut self, path: &str) -> String {
        self.fetch(self.request(path))
    }

    fn connect(&mut self, request: impl Into<Request>, texts: &[&str]) -> TaskId {
        self.game.with_context(|cx| {
            let socket = connect(&self.log, request, cx);
            texts.iter().for_each(|text| assert!(cx.tasks().send(socket, *text)));
            socket
        })
    }

    fn cancel(&mut self, task: TaskId) {
        assert!(self.game.with_context(|cx| cx.tasks().cancel(task)));
        self.game.frame(FRAME);
    }
}

#[test]
fn any_status_is_an_answer_however_its_body_is_framed() {
    let mut online = Online::new();
    for (path, expected) in [
        ("/hello", "200 héllo"),
        ("/chunks", "200 abc"),
        ("/unsized/3", "200 xxx"),
        ("/status/204", "204 "),
        ("/status/304", "304 "),
        ("/status/404", "404 sorry"),
        ("/status/500", "500 sorry"),
    ] {
        assert_eq!(online.get(path), expected);
    }
}

#[test]
fn an_answer_has_its_headers_but_no_cookie() {
    let mut online = Online::new();
    let (request, log) = (online.request("/hello"), online.log.clone());
    online.game.with_context(|cx| {
        cx.tasks().fetch(request, move |answer, _| {
            let response = answer.unwrap();
            log.note(format!("{:?}", ["X-MOOD", "Set-Cookie"].map(|name| response.header(name))));
        })
    });
    assert_eq!(online.hear(1), r#"[Some("fine, thanks"), None]"#);
}

#[test]
fn the_method_the_query_the_headers_and_the_body_are_sent() {
    let mut online = Online::new();
    let url = online.server.url("http", "/echo#unsent");
    for (method, body) in [
        ("POST", "Zoë"),
        ("POST", ""),
        ("PUT", "a"),
        ("PATCH", "a"),
        ("DELETE", ""),
        ("DELETE", "a"),
    ] {
        let request =
            Request::new(method, &url).with_query("by", "é &").with_header("X-Token", "7");
        let expected = format!("200 {method} /echo?by=%C3%A9%20%26 7 {body}");
        assert_eq!(online.fetch(request.with_body(body)), expected);
    }
    let head = Request::new("HEAD", &online.server.url("http", "/sized/100"));
    assert_eq!(online.fetch(head.with_limit(1)), "200 ");
}

#[test]
fn a_slow_server_runs_out_of_time_and_is_left() {
    let mut online = Online::new();
    for path in ["/silent", "/stalled", "/drip"] {
        assert_eq!(online.fetch(online.request(path).with_timeout(0.1)), "TimedOut", "{path}");
    }
    online.connect(online.socket("/silent").with_timeout(0.1), &[]);
    assert_eq!(online.hear(1), "TimedOut");
    assert_eq!(online.get("/hello"), "200 héllo");
    online.server.wait_until_all_have_left();
}

#[test]
fn an_answer_that_is_cut_off_or_is_not_http_is_an_error() {
    let mut online = Online::new();
    for path in ["/mute", "/cut-head", "/cut", "/cut-chunks", "/babble", "/endless-head"] {
        assert_eq!(online.get(path), "Network", "{path}");
    }
}

#[test]
fn a_body_may_reach_the_limit_and_no_further() {
    let mut online = Online::new();
    for path in ["/sized/5", "/unsized/5"] {
        assert_eq!(online.fetch(online.request(path).with_limit(5)), "200 xxxxx");
        assert_eq!(online.fetch(online.request(path).with_limit(4)), "TooLarge");
    }
    for path in ["/vast", "/endless"] {
        assert_eq!(online.get(path), "TooLarge");
        online.server.wait_for(&format!("left {path}"));
    }
}

#[test]
fn redirects_are_followed_but_not_for_ever_and_not_with_credentials() {
    let (mut online, other) = (Online::new(), Server::start());
    for status in [301, 302, 303, 307, 308] {
        assert_eq!(online.get(&format!("/redirect/{status}?/hello")), "200 héllo");
    }
    let away = online.server.url("http", &format!("/redirect/303?{}", other.url("http", "/echo")));
    let request = Request::post(&away).with_header("Authorization", "secret").with_body("score");
    assert_eq!(online.fetch(request), "200 GET /echo - ");
    assert_eq!(online.get("/circle"), "Network");
}

#[test]
fn a_download_stops_when_it_is_cancelled() {
    let mut online = Online::new();
    let request = online.request("/drip").with_timeout(3_600.0);
    let task = online.game.with_context(|cx| fetch(&online.log, request, cx));
    online.game.frame(FRAME);
    online.server.wait_for("asked /drip");
    online.cancel(task);
    online.server.wait_for("left /drip");
    assert_eq!(online.get("/hello"), "200 héllo");
}

#[test]
fn more_requests_than_run_at_once_are_all_answered() {
    let mut online = Online::new();
    let request = online.request("/sized/1");
    online
        .game
        .with_context(|cx| (0..50).for_each(|_| _ = fetch(&online.log, request.clone(), cx)));
    assert_eq!(online.hear(50), ["200 x"; 50].join(", "));
}

#[test]
fn a_socket_carries_text_and_bytes_both_ways_until_the_server_closes_it() {
    let mut online = Online::new();
    let socket = online.connect(online.socket("/socket/echo"), &["early", "é💎"]);
    assert_eq!(online.hear(3), "Opened, early, é💎");
    online.game.with_context(|cx| cx.tasks().send(socket, vec![0, 255]));
    assert_eq!(online.hear(1), "[0, 255]");
    let long = "x".repeat(1 << 20);
    online.game.with_context(|cx| cx.tasks().send(socket, &*long));
    assert!(online.hear(1) == long);
    online.game.with_context(|cx| cx.tasks().send(socket, "close"));
    assert_eq!(online.hear(1), "Closed 4000 as asked");
    online.server.wait_for("heard the end, 4000");
    assert!(!online.game.with_context(|cx| cx.tasks().send(socket, "anyone?")));
}

#[test]
fn a_socket_that_is_cancelled_sends_its_last_words_first() {
    let mut online = Online::new();
    // The server is still talking as the game leaves.
    let socket = online.connect(online.socket("/socket/flood"), &[]);
    online.hear(2);
    online.game.with_context(|cx| cx.tasks().send(socket, "goodbye"));
    online.cancel(socket);
    online.server.wait_for("heard goodbye");
    online.server.wait_for("heard the end, 1000");
    online.game.frame(FRAME);
    assert_eq!(online.log.take(), "");
}

#[test]
fn a_socket_answers_pings_and_closes_with_its_owner() {
    let mut online = Online::new();
    let (log, request) = (online.log.clone(), online.socket("/socket/ping"));
    let owner = Scripted::on(Hook::Attach, move |cx| _ = connect(&log, request.clone(), cx));
    let owner = online.game.with_context(|cx| cx.add(owner));
    assert_eq!(online.hear(1), "Opened");
    online.server.wait_for("heard a pong");
    online.game.with_context(|cx| cx.remove(owner));
    online.game.frame(FRAME);
    online.server.wait_for("heard the end, 1000");
}

#[test]
fn a_flood_arrives_whole_and_in_order() {
    let mut online = Online::new();
    online.connect(online.socket("/socket/flood"), &[]);
    let numbers = Vec::from_iter((0..2_000).map(|number| number.to_string()));
    assert_eq!(online.hear(2_001), format!("Opened, {}", numbers.join(", ")));
}

#[test]
fn a_server_that_never_stops_talking_does_not_hold_up_a_frame() {
    let mut online = Online::new();
    let socket = online.connect(online.socket("/socket/endless"), &[]);
    online.hear(1_000);
    online.game.frame(FRAME);
    assert!(online.log.count() <= 256);
    online.cancel(socket);
    online.server.wait_for("left /socket/endless");
}

#[test]
fn a_message_past_the_limit_ends_the_socket() {
    let mut online = Online::new();
    online.connect(online.socket("/socket/echo").with_limit(4), &["four", "five!"]);
    assert_eq!(online.hear(3), "Opened, four, TooLarge");
    for path in ["/socket/large", "/socket/fragments"] {
        online.connect(online.socket(path).with_limit(1_000), &[]);
        assert_eq!(online.hear(2), "Opened, TooLarge");
        online.server.wait_for(&format!("left {path}"));
    }
}

#[test]
fn a_server_that_takes_nothing_in_runs_out_of_time() {
    let mut online = Online::new();
    let long = "x".repeat(1 << 20);
    online.connect(online.socket("/socket/deaf").with_timeout(0.2), &[&*long; 32]);
    // A slow machine may not even open it in that time.
    let last = std::iter::repeat_with(|| online.hear(1)).find(|heard| heard != "Opened");
    assert_eq!(last.unwrap().trim_start_matches("Opened, "), "TimedOut");
}

#[test]
fn a_socket_that_is_refused_or_cut_off_fails() {
    let mut online = Online::new();
    for path in ["/hello", "/status/404", "/mute", "/babble", "/endless-head"] {
        online.connect(online.socket(path), &[]);
        assert_eq!(online.hear(1), "Network", "{path}");
    }
    online.connect(online.socket("/socket/cut"), &["hello"]);
    assert_eq!(online.hear(2), "Opened, Network");
}

/// The authorities that a system trusts are named in the environment, so the test runs again with its own.
#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs openssl"]
fn a_certificate_must_be_from_a_trusted_authority_and_for_that_host() {
    use std::env;
    use std::process::Command;

    const FOLDER: &str = "FOOTLIGHT_TEST_CERTIFICATES";
    let Some(folder) = env::var_os(FOLDER) else {
        let folder = crate::server::certificates();
        let mut again = Command::new(env::current_exe().unwrap());
        again.args(["--exact", thread::current().name().unwrap(), "--ignored"]);
        again.env(FOLDER, folder.path()).env("SSL_CERT_FILE", folder.path().join("trusted.pem"));
        let said = again.env_remove("SSL_CERT_DIR").output().unwrap().stdout;
        let said = String::from_utf8_lossy(&said);
        return assert!(said.contains("ok. 1 passed"), "{said}");
    };

    let with_tls = |name| Online::with(Server::with_tls(folder.as_ref(), name));
    let (mut good, plain) = (with_tls("good"), Server::start());
    assert_eq!(good.fetch(good.server.url("https", "/hello")), "200 héllo");
    let socket = good.connect(good.server.url("wss", "/socket/echo"), &["early"]);
    assert_eq!(good.hear(2), "Opened, early");
    let long = "x".repeat(1 << 20);
    good.game.with_context(|cx| [&*long, "close"].map(|text| cx.tasks().send(socket, text)));
    assert!(good.hear(2) == long + ", Closed 4000 as asked");
    let downgrade = format!("/redirect/302?{}", plain.url("http", "/hello"));
    assert_eq!(good.fetch(good.server.url("https", &downgrade)), "Network");
    assert_eq!(plain.notes(), [""; 0]);

    for name in ["untrusted", "misnamed"] {
        let mut bad = with_tls(name);
        let (url, log) = (bad.server.url("https", "/hello"), bad.log.clone());
        bad.game.with_context(|cx| {
            cx.tasks().fetch(url, move |answer, _| log.note(answer.unwrap_err().to_string()))
        });
        let said = bad.hear(1);
        assert!(said.contains("invalid peer certificate"), "{said}");
        bad.connect(bad.server.url("wss", "/socket/echo"), &[]);
        assert_eq!(bad.hear(1), "Network");
        assert_eq!(bad.server.notes(), [""; 0]);
    }
}
