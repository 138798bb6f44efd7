//! What a WAV file's header needs before the decoder, which trusts its numbers, can see it.

use super::decoder::check_format;
use super::truncation::CUT_OFF;

const FIRST_CHUNK: usize = 12;
/// What writes to a pipe gives a length of 0, or one of its choosing that is at least this.
const UNKNOWN_LENGTH: usize = 1_000_000_000;
/// The most that a length can be out by, in bytes.
const MAX_MISCOUNT: usize = 4_096;

/// Fills in lengths that a recorder never went back to. Any other kind of file is left as it is.
pub(super) fn repair_header(file: &mut [u8]) -> Result<(), String> {
    if !file.starts_with(b"RIFF") || file.len() < FIRST_CHUNK {
        return Ok(());
    }
    // Some count the first 8 bytes too.
    let declared = u32::from_le_bytes([file[4], file[5], file[6], file[7]]) as usize;
    let is_whole = (file.len() - 8..=file.len()).contains(&declared);
    run_to_end(file, 0);
    let mut place = FIRST_CHUNK;
    while let Some([name @ .., a, b, c, d]) = file.get(place..).and_then(<[u8]>::first_chunk::<8>) {
        let (length, body) = (u32::from_le_bytes([*a, *b, *c, *d]) as usize, &file[place + 8..]);
        match name {
            b"fmt " => repair_format(&mut file[place + 8..])?,
            b"data" => {
                if !is_whole && is_cut_off(length, body.len(), place + 8) {
                    let has = body.len();
                    return Err(format!(
                        "{CUT_OFF}: it has {has} of its {length} bytes of samples"
                    ));
                }
                if length == 0 || length > body.len() {
                    run_to_end(file, place);
                }
                return Ok(());
            }
            _ if length > body.len() => return Err(CUT_OFF.into()),
            _ => {}
        }
        place = (place + 8 + length % 2).saturating_add(length);
    }
    if is_whole { Ok(()) } else { Err(CUT_OFF.into()) }
}

/// A length can be a little out, as when it counts the header.
fn is_cut_off(declared: usize, length: usize, header: usize) -> bool {
    let slack = (declared / 100).max(header.min(declared / 10)).min(MAX_MISCOUNT);
    declared < UNKNOWN_LENGTH && declared > length + slack
}

fn repair_format(chunk: &mut [u8]) -> Result<(), String> {
    const PCM: u16 = 1;
    let Some(fields) = chunk.first_chunk_mut::<16>() else { return Err(CUT_OFF.into()) };
    let [format, channels, low_rate, high_rate, .., bits]: [u16; 8] =
        std::array::from_fn(|at| u16::from_le_bytes([fields[2 * at], fields[2 * at + 1]]));
    check_format(channels.into(), u32::from(high_rate) << 16 | u32::from(low_rate))?;
    if bits > 64 {
        return Err("the sound is damaged (its samples have over 64 bits)".into());
    }
    // Samples of 12 or 20 bits fill whole bytes from the top.
    if format == PCM {
        fields[14] = bits.next_multiple_of(8) as u8;
    }
    Ok(())
}

fn run_to_end(file: &mut [u8], chunk: usize) {
    let length = (file.len() - chunk - 8) as u32;
    file[chunk + 4..][..4].copy_from_slice(&length.to_le_bytes());
}
