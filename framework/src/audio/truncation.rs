//! Tells a file that was cut off from one whose header is only a little out.

pub(super) const CUT_OFF: &str = "the sound is cut off";
/// Two of the usual packets of FLAC, in frames.
const MISCOUNT: u64 = 8_192;
/// How far from the end of the file the last whole packet is looked for.
const MAX_REMNANT_BYTES: usize = 64 << 10;

/// Without any ID3v1 or APE tag at its end, which the reader of FLAC would take for a broken packet.
pub(super) fn without_last_tags(file: &[u8]) -> &[u8] {
    const HAS_HEADER: u8 = 0x80;
    if has_container(file) {
        return file;
    }
    let file = match file.split_last_chunk::<128>() {
        Some((sound, tag)) if tag.starts_with(b"TAG") => sound,
        _ => file,
    };
    let footer = file.last_chunk::<32>().filter(|tail| tail.starts_with(b"APETAGEX"));
    let ape = footer.and_then(|footer| {
        let length = u32::from_le_bytes([footer[12], footer[13], footer[14], footer[15]]);
        let header = if footer[23] & HAS_HEADER == 0 { 0 } else { footer.len() };
        file.len().checked_sub(length as usize)?.checked_sub(header)
    });
    &file[..ape.unwrap_or(file.len())]
}

/// WAV and Ogg have one, where FLAC and MP3 are a row of packets.
pub(super) fn has_container(file: &[u8]) -> bool {
    file.starts_with(b"RIFF") || file.starts_with(b"OggS")
}

/// For FLAC and MP3, once all that can be read has been. `frames` is how many that gave.
pub(super) fn check_packets(
    file: &[u8],
    last_packet: &[u8],
    frames: u64,
    declared: Option<u64>,
    rate: u32,
) -> Result<(), String> {
    if let Some(declared) = declared
        && declared.saturating_sub(frames) > (declared / 20).max(MISCOUNT.min(declared / 4))
    {
        let [has, whole] = [frames, declared].map(|count| count as f64 / f64::from(rate));
        return Err(format!("{CUT_OFF}: it has {has:.2} of its {whole:.2} seconds"));
    }
    if stops_in_a_packet(file, last_packet) { Err(CUT_OFF.into()) } else { Ok(()) }
}

/// All of a file's packets begin with the same two bytes.
fn stops_in_a_packet(file: &[u8], last_packet: &[u8]) -> bool {
    let Some(sync) = last_packet.first_chunk::<2>() else { return false };
    let ends = (0..=file.len()).rev().take(MAX_REMNANT_BYTES);
    let rest = ends.map(|end| file.split_at(end)).find(|(before, _)| before.ends_with(last_packet));
    rest.is_some_and(|(_, rest)| rest.starts_with(sync) || rest == &sync[..1])
}

/// Ogg declares no length, but marks its last page. Any other kind of file passes.
pub(super) fn check_ogg(file: &[u8]) -> Result<(), String> {
    const SIGNATURE: &[u8] = b"OggS";
    const HEADER: usize = 27;
    const END_OF_STREAM: u8 = 4;
    /// What libogg gathers before it writes a page that is not the last.
    const FULL_PAGE: usize = 4_096;

    let (mut rest, mut may_end) = (file, true);
    while file.starts_with(SIGNATURE)
        && let Some(start) = rest.windows(SIGNATURE.len()).position(|word| word == SIGNATURE)
    {
        let (header, after) = rest[start..].split_first_chunk::<HEADER>().ok_or(CUT_OFF)?;
        let (segments, after) = after.split_at_checked(header[HEADER - 1].into()).ok_or(CUT_OFF)?;
        let length = segments.iter().map(|size| usize::from(*size)).sum();
        rest = after.get(length..).ok_or(CUT_OFF)?;
        if header[5] & END_OF_STREAM != 0 {
            return Ok(());
        }
        // Some encoders forget the mark.
        may_end = rest.is_empty() && length < FULL_PAGE && segments.len() < 255;
    }
    if may_end { Ok(()) } else { Err(CUT_OFF.into()) }
}
