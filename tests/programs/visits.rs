//! What the probe must make of a server, on each platform that has a client of its own.

use serde_json::{Value, json};

use crate::server::{PATIENCE, Server};

/// `visit` sends the probe that message, and returns so many of the lines that it then logs.
pub fn lead_the_probe(server: &Server, mut visit: impl FnMut(Value, usize) -> Vec<String>) {
    let echoes = [
        "Opened",
        r#"Received(Text("é💎"))"#,
        "Received(Bytes([0, 255]))",
        r#"Closed { code: 4000, reason: "as asked" }"#,
    ];
    let visits: [(_, _, &[_]); 16] = [
        ("http", "/hello", &[r#"200 Some("fine, thanks") héllo"#]),
        ("http", "/echo", &["200 None POST /echo 4711 Zoë"]),
        ("http", "/status/404", &["404 None sorry"]),
        ("http", "/status/204", &["204 None "]),
        ("http", "/redirect/302?/hello", &[r#"200 Some("fine, thanks") héllo"#]),
        ("http", "/silent", &["TimedOut"]),
        ("http", "/drip", &["TimedOut"]),
        ("http", "/cut", &["Network"]),
        ("http", "/cut-chunks", &["Network"]),
        ("http", "/endless", &["TooLarge"]),
        ("ws", "/socket/echo", &echoes),
        ("ws", "/socket/large", &["Opened", "TooLarge"]),
        ("ws", "/socket/cut", &["Opened", "Network"]),
        ("ws", "/status/404", &["Network"]),
        ("ws", "/silent", &["TimedOut"]),
        ("ws", "/socket/leave", &["Opened", "left true"]),
    ];
    for (scheme, path, lines) in visits {
        let seconds = if lines == ["TimedOut"] { 0.2 } else { PATIENCE.as_secs_f32() };
        let (url, body) = (server.url(scheme, path), (path == "/echo").then_some("Zoë"));
        let message = json!({ "url": url, "body": body, "seconds": seconds });
        assert_eq!(visit(message, lines.len()), lines, "{url}");
        if path == "/endless" {
            server.wait_for("left /endless");
        }
    }
    server.wait_for("heard goodbye");
    server.wait_for("heard the end, 1000");
}
