//! A server on loopback, which behaves or misbehaves as the path of each request says.

use std::io::{self, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::path::Path;
use std::process::Command;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::Duration;

use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use rustls::{ServerConfig, ServerConnection, StreamOwned};
use tempfile::TempDir;
use tungstenite::handshake::derive_accept_key;
use tungstenite::protocol::frame::Frame;
use tungstenite::protocol::frame::coding::{Data, OpCode};
use tungstenite::protocol::{CloseFrame, Role};
use tungstenite::{Message, WebSocket};

/// Only a hang takes this long.
pub const PATIENCE: Duration = Duration::from_secs(60);
/// A page is of another origin.
const USUAL_HEADERS: &str = "Connection: close\r\nAccess-Control-Allow-Origin: *\r\n\
    Access-Control-Allow-Headers: *\r\nAccess-Control-Expose-Headers: *\r\n";

pub struct Server {
    port: u16,
    /// "asked PATH" and "left PATH" for each connection, and "heard …" for what a socket takes in.
    notes: Receiver<String>,
}

impl Server {
    pub fn start() -> Self {
        Self::behind(|stream| stream)
    }

    /// With one of the [`certificates`].
    pub fn with_tls(folder: &Path, name: &str) -> Self {
        let chain = CertificateDer::from_pem_file(folder.join(format!("{name}.pem"))).unwrap();
        let key = PrivateKeyDer::from_pem_file(folder.join(format!("{name}.key"))).unwrap();
        #[expect(deprecated, reason = "it takes the one provider that the framework is built with")]
        let config = ServerConfig::builder().with_no_client_auth();
        let config = Arc::new(config.with_single_cert(vec![chain], key).unwrap());
        Self::behind(move |stream| {
            StreamOwned::new(ServerConnection::new(Arc::clone(&config)).unwrap(), stream)
        })
    }

    fn behind<S: Read + Write + Send + 'static>(
        wrap: impl Fn(TcpStream) -> S + Send + 'static,
    ) -> Self {
        let (listener, (log, notes)) = (TcpListener::bind("127.0.0.1:0").unwrap(), mpsc::channel());
        let port = listener.local_addr().unwrap().port();
        thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                let (stream, log) = (wrap(stream), log.clone());
                thread::spawn(move || serve(stream, &log));
            }
        });
        Self { port, notes }
    }

    pub fn url(&self, scheme: &str, path: &str) -> String {
        format!("{scheme}://127.0.0.1:{}{path}", self.port)
    }

    /// The notes since the last call.
    pub fn notes(&self) -> Vec<String> {
        self.notes.try_iter().collect()
    }

    #[track_caller]
    pub fn next_note(&self) -> String {
        self.notes.recv_timeout(PATIENCE).expect("the server has more to note")
    }

    /// Reads the notes up to this one.
    #[track_caller]
    pub fn wait_for(&self, note: &str) {
        while self.next_note() != note {}
    }

    /// None of the notes must have been read.
    #[track_caller]
    pub fn wait_until_all_have_left(&self) {
        let change = |note: String| {
            i32::from(note.starts_with("asked")) - i32::from(note.starts_with("left"))
        };
        let mut present: i32 = self.notes().into_iter().map(change).sum();
        while present > 0 {
            present += change(self.next_note());
        }
    }
}

/// Has openssl make the authority `trusted.pem`, and certificates that are `good`, `untrusted` and `misnamed`.
pub fn certificates() -> TempDir {
    let folder = TempDir::new().unwrap();
    let signed = |by, address| {
        format!(
            "-CA {by}.pem -CAkey {by}.key -addext subjectAltName={address} -addext basicConstraints=CA:FALSE"
        )
    };
    for (name, signature) in [
        ("trusted", String::new()),
        ("stranger", String::new()),
        ("good", signed("trusted", "IP:127.0.0.1")),
        ("untrusted", signed("stranger", "IP:127.0.0.1")),
        ("misnamed", signed("trusted", "DNS:example.invalid")),
    ] {
        let line = format!(
            "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -noenc -days 2 -subj /CN={name} \
            -keyout {name}.key -out {name}.pem {signature}"
        );
        let mut openssl = Command::new("openssl");
        let output = openssl.args(line.split_whitespace()).current_dir(&folder).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    }
    folder
}

fn serve(mut stream: impl Read + Write, log: &Sender<String>) -> io::Result<()> {
    let (mut head, mut byte) = (String::new(), [0]);
    while !head.ends_with("\r\n\r\n") {
        stream.read_exact(&mut byte)?;
        head.push(byte[0].into());
    }
    let path = head.split(' ').nth(1).unwrap();
    _ = log.send(format!("asked {path}"));
    match path.strip_prefix("/socket/") {
        Some(manner) => _ = talk(stream, &head, manner.split('?').next().unwrap(), log),
        None => _ = answer(stream, &head, path),
    }
    _ = log.send(format!("left {path}"));
    Ok(())
}

fn header<'a>(head: &'a str, name: &str) -> Option<&'a str> {
    let mut headers = head.lines().filter_map(|line| line.split_once(": "));
    headers.find(|(own, _)| own.eq_ignore_ascii_case(name)).map(|(_, value)| value)
}

fn answer(mut stream: impl Read + Write, head: &str, target: &str) -> io::Result<()> {
    let mut body = vec![0; header(head, "content-length").map_or(0, |it| it.parse().unwrap())];
    stream.read_exact(&mut body)?;
    let method = head.split(' ').next().unwrap();
    let start = |status: &str, headers: &str| {
        format!("HTTP/1.1 {status} Status\r\n{USUAL_HEADERS}{headers}\r\n")
    };
    let whole = |status, headers: &str, body: &str| {
        let head = start(status, &format!("{headers}Content-Length: {}\r\n", body.len()));
        head + if method == "HEAD" { "" } else { body }
    };
    let chunked = start("200", "Transfer-Encoding: chunked\r\n");
    let (path, query) = target.split_once('?').unwrap_or((target, ""));
    let (name, number) = path[1..].split_once('/').unwrap_or((&path[1..], ""));
    let first = match name {
        _ if method == "OPTIONS" => whole("200", "", ""),
        "hello" => whole("200", "X-Mood: fine, thanks\r\nSet-Cookie: session=1\r\n", "héllo"),
        "echo" => {
            let token = header(head, "x-token").or(header(head, "authorization")).unwrap_or("-");
            let body = String::from_utf8_lossy(&body);
            whole("200", "", &format!("{method} {target} {token} {body}"))
        }
        "status" => whole(number, "", if ["204", "304"].contains(&number) { "" } else { "sorry" }),
        "redirect" => whole(number, &format!("Location: {query}\r\n"), ""),
        "circle" => whole("302", "Location: /circle\r\n", ""),
        "sized" => whole("200", "", &"x".repeat(number.parse().unwrap())),
        "unsized" => start("200", "") + &"x".repeat(number.parse().unwrap()),
        "chunks" => chunked + "2\r\nab\r\n1\r\nc\r\n0\r\n\r\n",
        "cut-chunks" => chunked + "2\r\nab\r\n",
        "cut" | "stalled" => start("200", "Content-Length: 100\r\n") + "half",
        "cut-head" => "HTTP/1.1 200 OK\r\nContent-Le".into(),
        "vast" => start("200", "Content-Length: 1000000000000\r\n"),
        "drip" | "endless" => start("200", ""),
        "endless-head" => "HTTP/1.1 200 OK\r\nX-Long: ".into(),
        "babble" => "This is not HTTP.\r\n\r\n".into(),
        "silent" | "mute" => String::new(),
        other => panic!("there is no page {other}"),
    };
    stream.write_all(first.as_bytes())?;
    stream.flush()?;
    match name {
        "silent" | "stalled" | "vast" => io::copy(&mut stream, &mut io::sink()).map(drop),
        "endless" | "endless-head" => io::copy(&mut io::repeat(b'x'), &mut stream).map(drop),
        "drip" => loop {
            stream.write_all(b"x")?;
            thread::sleep(Duration::from_millis(10));
        },
        _ => Ok(()),
    }
}

fn talk(
    mut stream: impl Read + Write,
    head: &str,
    manner: &str,
    log: &Sender<String>,
) -> tungstenite::Result<()> {
    let key = derive_accept_key(header(head, "sec-websocket-key").unwrap().as_bytes());
    let upgrade = "HTTP/1.1 101 Switching Protocols\r\nConnection: Upgrade\r\nUpgrade: websocket";
    stream.write_all(format!("{upgrade}\r\nSec-WebSocket-Accept: {key}\r\n\r\n").as_bytes())?;
    stream.flush()?;
    let mut socket = WebSocket::from_raw_socket(stream, Role::Server, None);
    match manner {
        // Once the game has spoken, so that it has surely opened.
        "cut" => return socket.read().map(drop),
        "leave" => socket.send("leave".into())?,
        "ping" => socket.send(Message::Ping("anyone?".into()))?,
        "flood" => {
            (0..2_000).try_for_each(|number| socket.write(number.to_string().into()))?;
            socket.flush()?;
        }
        "deaf" => thread::sleep(2 * PATIENCE),
        "large" => socket.send(vec![0; 200_000].into())?,
        "endless" => loop {
            socket.send("more".into())?;
        },
        "fragments" => {
            let mut kind = Data::Binary;
            loop {
                let frame = Frame::message(vec![0; 100], OpCode::Data(kind), false);
                socket.send(Message::Frame(frame))?;
                kind = Data::Continue;
            }
        }
        _ => {}
    }
    loop {
        let message = socket.read()?;
        _ = log.send(match &message {
            Message::Text(text) => format!("heard {text}"),
            Message::Close(Some(frame)) => format!("heard the end, {}", frame.code),
            Message::Pong(_) => "heard a pong".into(),
            _ => "heard bytes".into(),
        });
        if manner == "echo" && message == "close".into() {
            socket.close(Some(CloseFrame { code: 4000.into(), reason: "as asked".into() }))?;
        } else if manner == "echo" && (message.is_text() || message.is_binary()) {
            socket.send(message)?;
        }
    }
}
