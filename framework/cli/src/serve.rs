//! A web server for trying a build. It serves from memory, so no request can reach another file.

use std::net::Ipv4Addr;

use anyhow::{Result, anyhow};
use tiny_http::{Header, Response, Server};

pub struct File {
    pub name: &'static str,
    content_type: &'static str,
    pub contents: Vec<u8>,
}

impl File {
    pub fn new(name: &'static str, content_type: &'static str, contents: Vec<u8>) -> Self {
        Self { name, content_type, contents }
    }
}

pub fn serve(files: &[File], port: u16) -> Result<()> {
    let server = Server::http((Ipv4Addr::LOCALHOST, port)).map_err(|cause| {
        anyhow!("cannot serve on port {port} ({cause}); choose another with --port")
    })?;
    println!("Serving on http://{}/ until you press Ctrl-C", server.server_addr());
    for request in server.incoming_requests() {
        let response = match find(files, request.url()) {
            Some(file) => Response::from_data(file.contents.clone())
                .with_header(header("Content-Type", file.content_type)),
            None => Response::from_string("Not found").with_status_code(404),
        };
        // A browser that has gone away is no reason to stop.
        let _ = request.respond(response.with_header(header("Cache-Control", "no-store")));
    }
    Ok(())
}

fn find<'a>(files: &'a [File], url: &str) -> Option<&'a File> {
    let name = match url.split('?').next()?.strip_prefix('/')? {
        "" => "index.html",
        name => name,
    };
    files.iter().find(|file| file.name == name)
}

fn header(name: &str, value: &str) -> Header {
    Header::from_bytes(name, value).expect("these headers are ASCII")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_builds_own_files_are_found() {
        let files = ["index.html", "game.wasm"].map(|name| File::new(name, "", Vec::new()));
        let found = ["/", "/game.wasm?v=2", "/../Cargo.toml", "//game.wasm"]
            .map(|url| find(&files, url).map(|file| file.name));
        assert_eq!(found, [Some("index.html"), Some("game.wasm"), None, None]);
    }
}
