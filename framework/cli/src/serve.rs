//! A web server for trying a build. It serves from memory, so no request can reach another file.

use std::net::Ipv4Addr;

use anyhow::{Result, anyhow};
use tiny_http::{Header, Response, Server};

use crate::output::File;

const CONTENT_TYPES: [(&str, &str); 5] = [
    (".html", "text/html; charset=utf-8"),
    (".js", "text/javascript"),
    (".wasm", "application/wasm"),
    (".png", "image/png"),
    (".txt", "text/plain; charset=utf-8"),
];

pub fn serve(files: &[File], port: u16) -> Result<()> {
    let server = Server::http((Ipv4Addr::LOCALHOST, port)).map_err(|cause| {
        anyhow!("cannot serve on port {port} ({cause}); choose another with --port")
    })?;
    println!("Serving on http://{}/ until you press Ctrl-C", server.server_addr());
    for request in server.incoming_requests() {
        let response = match find(files, request.url()) {
            Some((name, contents)) => {
                let known = CONTENT_TYPES.iter().find(|(ending, _)| name.ends_with(ending));
                let content_type = known.map_or("application/octet-stream", |known| known.1);
                Response::from_data(contents.clone())
                    .with_header(header("Content-Type", content_type))
            }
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
    let name = percent_encoding::percent_decode_str(name).decode_utf8().ok()?;
    files.iter().find(|file| file.0 == name)
}

fn header(name: &str, value: &str) -> Header {
    Header::from_bytes(name, value).expect("these headers are ASCII")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_builds_own_files_are_found() {
        let files = ["index.html", "game.wasm"].map(|name| (name.into(), Vec::new()));
        let found = ["/", "/g%61me.wasm?v=2", "/../Cargo.toml", "//game.wasm"]
            .map(|url| find(&files, url).map(|file| &*file.0));
        assert_eq!(found, [Some("index.html"), Some("game.wasm"), None, None]);
    }
}
