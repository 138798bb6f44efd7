//! Tells whether a game needs image decoders besides PNG's. They are a sixth of a small game.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;

const TGA_FOOTER: &[u8; 18] = b"TRUEVISION-XFILE.\0";

/// Whether the framework would take the file for a JPEG, GIF, BMP, WebP or TGA. As there, content counts.
pub fn is_image_but_not_png(path: &Path) -> io::Result<bool> {
    let (mut file, mut start, mut end) = (File::open(path)?, Vec::new(), Vec::new());
    file.by_ref().take(12).read_to_end(&mut start)?;
    let footer = file.metadata()?.len().saturating_sub(TGA_FOOTER.len() as u64);
    file.seek(SeekFrom::Start(footer))?;
    file.read_to_end(&mut end)?;
    let is_bitmap_font = start.starts_with(b"BMF\x03");
    Ok([&b"\xff\xd8\xff"[..], b"GIF8", b"BM"]
        .iter()
        .any(|it| start.starts_with(it) && !is_bitmap_font)
        || start.ends_with(b"WEBP")
        || end == TGA_FOOTER
        || path.extension().is_some_and(|it| it.eq_ignore_ascii_case("tga")))
}
