//! Tells whether a game needs image decoders besides PNG's. They are a sixth of a small game.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;

use imagesize::ImageType::{Bmp, Gif, Jpeg, Webp};

/// The longest that is looked for.
const SIGNATURE_BYTES: u64 = 12;
/// TGA has no signature at its start.
const TGA_FOOTER: &[u8; 18] = b"TRUEVISION-XFILE.\0";

/// Whether the framework would take the file for a JPEG, GIF, BMP, WebP or TGA. As there, content counts.
pub fn is_image_but_not_png(path: &Path) -> io::Result<bool> {
    let (mut file, mut start, mut end) = (File::open(path)?, Vec::new(), Vec::new());
    file.by_ref().take(SIGNATURE_BYTES).read_to_end(&mut start)?;
    start.resize(SIGNATURE_BYTES as usize, 0);
    let footer = file.metadata()?.len().saturating_sub(TGA_FOOTER.len() as u64);
    file.seek(SeekFrom::Start(footer))?;
    file.read_to_end(&mut end)?;
    Ok(matches!(imagesize::image_type(&start), Ok(Bmp | Gif | Jpeg | Webp))
        || end == TGA_FOOTER
        || path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("tga")))
}
