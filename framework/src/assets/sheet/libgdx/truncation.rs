//! Tells an atlas that was cut off. It has no count and no mark at its end, so the signs are in its last entry.

use glam::{UVec2, uvec2};

use super::numbers;
use crate::assets::Region;
use crate::assets::sheet::Frame;
use crate::assets::xml::Element;
use crate::error::Result;

/// What packers write for every region in the older form.
const OLDER_KEYS: [&str; 3] = ["orig", "offset", "index"];

/// `frames` are those of the regions among the entries.
pub(super) fn check(text: &str, entries: &[Element], frames: &[Frame]) -> Result<()> {
    let (Some((last, earlier)), Some((frame, others))) =
        (entries.split_last(), frames.split_last())
    else {
        return Ok(());
    };
    let cut_off = |cause: String| Err(last.place.error(format!("the atlas is cut off: {cause}")));
    if last.name == "page" {
        return cut_off(format!("the page {:?} has no regions", last.text));
    }
    let regions = || earlier.iter().filter(|entry| entry.name == "region");
    let is_lost =
        |key: &&str| last.get(key).is_none() && regions().all(|other| other.get(key).is_some());
    if last.get("xy").is_some()
        && !others.is_empty()
        && let Some(key) = OLDER_KEYS.into_iter().find(is_lost)
    {
        return cut_off(format!("{:?} has no `{key}`", last.text));
    }

    // Packers end every line, but people may not, so the number must also be in doubt.
    let is_open = text.ends_with(|sign: char| sign.is_ascii_digit());
    let Some((key, value)) = last.attributes.last().filter(|_| is_open) else { return Ok(()) };
    let is_in_doubt = match &**key {
        "bounds" | "size" => {
            let page = earlier.iter().rfind(|entry| entry.name == "page");
            let size = page.and_then(|page| numbers::<u32, 2>(page, "size").ok()?);
            size.is_some_and(|size| could_be_taller(frame, others, size.into()))
        }
        "offsets" | "orig" => {
            let has_lost_digit = |before: &Frame| before.size / uvec2(1, 10) == frame.size;
            frame.offset.y < 0.0 || others.last().is_some_and(has_lost_digit)
        }
        "index" => others.iter().any(|old| old.name == frame.name && old.index == frame.index),
        _ => false,
    };
    if is_in_doubt {
        return cut_off(format!(
            "it stops at `{key}: {value}`; if that is whole, add a line break"
        ));
    }
    Ok(())
}

/// Whether its page has room for one more digit in its height, either way up, since `rotate` comes later.
fn could_be_taller(frame: &Frame, others: &[Frame], page: UVec2) -> bool {
    let has_room = |size: UVec2| {
        let (min, max) = (frame.corner, frame.corner.saturating_add(size));
        let mut taken = others.iter().filter(|other| other.page == frame.page).map(Frame::region);
        let overlaps = |other: &Region| other.min.cmplt(max).all() && other.max.cmpgt(min).all();
        // Frames that look the same share their pixels.
        max.cmple(page).all() && !taken.any(|other| other.min != min && overlaps(&other))
    };
    let taller = frame.trimmed_size().saturating_mul(uvec2(1, 10));
    taller.y > 0 && (has_room(taller) || has_room(uvec2(taller.y, taller.x)))
}
