//! DejaVu Sans, which build.rs has packed.

use std::io::Read;

use flate2::bufread::DeflateDecoder;

pub(crate) fn default_font_file() -> Vec<u8> {
    let deflated = include_bytes!(concat!(env!("OUT_DIR"), "/default_font.deflate"));
    let mut bytes = Vec::new();
    DeflateDecoder::new(&deflated[..]).read_to_end(&mut bytes).expect("build.rs wrote it");
    bytes.shrink_to_fit();
    bytes
}
