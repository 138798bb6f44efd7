//! Headless Chromium, driven by the DevTools protocol over a pipe.

use std::collections::VecDeque;
use std::io::{BufRead, BufReader, Write};
use std::process::{ChildStdout, Command, Stdio};

use base64::prelude::*;
use footlight::Image;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::sound_server::{SoundServer, sound_from};
use crate::support::{Running, wait_for};

/// The protocol's pipe is on descriptors 3 and 4. Chromium's sandbox refuses to run as root.
const LAUNCH: &str = r#"[ "$(id -u)" = 0 ] && set -- --no-sandbox "$@"; exec chromium "$@" 3<&0 4>&1 >/dev/null 2>&1 </dev/null"#;
const FLAGS: &str = "--headless --remote-debugging-pipe --use-angle=swiftshader --enable-unsafe-swiftshader \
    --no-first-run --disable-quic --disable-background-networking --disable-component-update --disable-sync";

pub struct Browser {
    process: Running,
    replies: BufReader<ChildStdout>,
    session: Value,
    page: Value,
    last_id: u64,
    /// Console lines that no test has waited for yet.
    unread: VecDeque<String>,
    /// Warnings, errors and uncaught exceptions.
    pub complaints: Vec<String>,
    pub speakers: SoundServer,
    _profile: TempDir,
}

impl Browser {
    pub fn start() -> Self {
        let profile = TempDir::new().unwrap();
        let mut command = Command::new("sh");
        let speakers = SoundServer::start(&profile);
        sound_from(&profile, &mut command);
        command.args(["-c", LAUNCH, "sh"]).args(FLAGS.split(' '));
        command.arg(format!("--user-data-dir={}", profile.path().display())).arg("about:blank");
        let mut process =
            Running(command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap());
        let mut browser = Self {
            replies: BufReader::new(process.0.stdout.take().unwrap()),
            process,
            session: Value::Null,
            page: Value::Null,
            last_id: 0,
            unread: VecDeque::new(),
            complaints: Vec::new(),
            speakers,
            _profile: profile,
        };
        browser.open_tab();
        browser
    }

    fn open_tab(&mut self) {
        self.page =
            self.call("Target.createTarget", json!({ "url": "about:blank" }))["targetId"].take();
        let attach = json!({ "targetId": self.page, "flatten": true });
        self.session = self.call("Target.attachToTarget", attach)["sessionId"].take();
        for domain in ["Runtime", "Log", "Page"] {
            self.call(&format!("{domain}.enable"), json!({}));
        }
    }

    /// Closes the tab, and goes on in a blank one.
    pub fn close_tab(&mut self) {
        self.session = Value::Null;
        self.call("Target.closeTarget", json!({ "targetId": self.page }));
        self.open_tab();
    }

    #[track_caller]
    pub fn call(&mut self, method: &str, params: Value) -> Value {
        self.last_id += 1;
        let mut request = json!({ "id": self.last_id, "method": method, "params": params });
        if !self.session.is_null() && !method.starts_with("Target.") {
            request["sessionId"] = self.session.clone();
        }
        write!(self.process.0.stdin.as_mut().unwrap(), "{request}\0").unwrap();
        loop {
            let mut bytes = Vec::new();
            self.replies.read_until(0, &mut bytes).unwrap();
            assert_eq!(bytes.pop(), Some(0), "Chromium has quit");
            let mut message: Value = serde_json::from_slice(&bytes).unwrap();
            if message["id"] == self.last_id {
                assert!(message["error"].is_null(), "{method}: {message}");
                return message["result"].take();
            }
            self.note(&message);
        }
    }

    fn note(&mut self, event: &Value) {
        let params = &event["params"];
        match event["method"].as_str() {
            Some("Runtime.consoleAPICalled") => {
                let last = params["args"].as_array().and_then(|arguments| arguments.last());
                let line =
                    last.and_then(|last| last["value"].as_str()).unwrap_or_default().to_owned();
                if params["type"] == "error" || params["type"] == "warning" {
                    self.complaints.push(line.clone());
                }
                self.unread.push_back(line);
            }
            Some("Runtime.exceptionThrown") => self.complaints.push(params.to_string()),
            // gl.js cancels `touchcancel`, which Chromium ignores and remarks on.
            Some("Log.entryAdded") if params["entry"]["source"] == "intervention" => {}
            Some("Log.entryAdded")
                if params["entry"]["level"] == "error"
                    || params.to_string().contains("INVALID_") =>
            {
                self.complaints.push(params["entry"]["text"].to_string());
            }
            _ => {}
        }
    }

    pub fn evaluate(&mut self, expression: &str) -> Value {
        self.call("Runtime.evaluate", json!({ "expression": expression, "returnByValue": true }))["result"]["value"].take()
    }

    pub fn open(&mut self, url: &str) {
        self.call("Page.navigate", json!({ "url": url }));
        wait_for("the page", || {
            (self.evaluate("document.readyState === 'complete' && location.href") == url)
                .then_some(())
        });
    }

    /// In CSS pixels.
    pub fn set_screen(&mut self, width: u32, height: u32, density: u32) {
        let metrics = json!({ "width": width, "height": height, "deviceScaleFactor": density, "mobile": false });
        self.call("Emulation.setDeviceMetricsOverride", metrics);
    }

    /// Covers the page with another tab, while `meanwhile` runs.
    pub fn while_hidden(&mut self, meanwhile: impl FnOnce(&mut Self)) {
        let other = self.call("Target.createTarget", json!({ "url": "about:blank" }));
        meanwhile(self);
        self.call("Target.closeTarget", other);
        self.call("Target.activateTarget", json!({ "targetId": self.page }));
    }

    pub fn mouse(&mut self, action: &str, x: i32, y: i32) {
        self.call(
            "Input.dispatchMouseEvent",
            json!({ "type": action, "x": x, "y": y, "button": "left", "clickCount": 1 }),
        );
    }

    /// Each finger is an id and a place.
    pub fn touch(&mut self, action: &str, fingers: &[(u32, i32, i32)]) {
        let points: Vec<_> =
            fingers.iter().map(|(id, x, y)| json!({ "id": id, "x": x, "y": y })).collect();
        self.call("Input.dispatchTouchEvent", json!({ "type": action, "touchPoints": points }));
    }

    pub fn press(&mut self, code: &str) {
        for action in ["rawKeyDown", "keyUp"] {
            self.call(
                "Input.dispatchKeyEvent",
                json!({ "type": action, "code": code, "key": code }),
            );
        }
    }

    #[track_caller]
    pub fn wait_for_picture(&mut self, what: &str, holds: impl Fn(&Image) -> bool) -> Image {
        wait_for(what, || {
            let encoded = self.call("Page.captureScreenshot", json!({}));
            let png = BASE64_STANDARD.decode(encoded["data"].as_str().unwrap()).unwrap();
            Some(Image::from_bytes("the page", &png).unwrap()).filter(&holds)
        })
    }

    /// Reads the console up to the next line with this start, and returns the rest of that line.
    #[track_caller]
    pub fn wait_for_line(&mut self, start: &str) -> String {
        wait_for(start, || {
            self.evaluate("0");
            std::iter::from_fn(|| self.unread.pop_front()).find_map(|line| {
                println!("console: {line}");
                line.strip_prefix(start).map(String::from)
            })
        })
    }
}
