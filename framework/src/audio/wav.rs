//! What a WAV file's header needs before the decoder, which trusts its numbers, can see it.

use super::decoder::check_format;

const FIRST_CHUNK: usize = 12;

/// Fills in lengths that a recorder never went back to. Any other kind of file is left as it is.
pub(super) fn mend_header(file: &mut [u8]) -> Result<(), String> {
    if !file.starts_with(b"RIFF") || file.len() < FIRST_CHUNK {
        return Ok(());
    }
    run_to_end(file, 0);
    let mut place = FIRST_CHUNK;
    while let Some([name @ .., a, b, c, d]) = file.get(place..).and_then(<[u8]>::first_chunk::<8>) {
        let (length, body) = (u32::from_le_bytes([*a, *b, *c, *d]) as usize, &file[place + 8..]);
        match (name, body) {
            (b"fmt ", [_, _, a, b, c, d, e, f, _, _, _, _, _, _, bits, high_bits, ..]) => {
                check_format(
                    u16::from_le_bytes([*a, *b]).into(),
                    u32::from_le_bytes([*c, *d, *e, *f]),
                )?;
                if *bits > 64 || *high_bits > 0 {
                    return Err("the sound is damaged (its samples have over 64 bits)".into());
                }
            }
            (b"data", _) => {
                if length == 0 || length > body.len() {
                    run_to_end(file, place);
                }
                break;
            }
            _ if length > body.len() => return Err("the sound is cut off".into()),
            _ => {}
        }
        place = (place + 8 + length % 2).saturating_add(length);
    }
    Ok(())
}

fn run_to_end(file: &mut [u8], chunk: usize) {
    let length = (file.len() - chunk - 8) as u32;
    file[chunk + 4..][..4].copy_from_slice(&length.to_le_bytes());
}
