//! A sheet's animations: its tags, its lists, and its runs of numbered frames.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Frame, Layout, path};

/// All of a sheet's animations together, since a short file can ask for long ones many times over.
const MAX_STEPS: usize = 1_000_000;

/// Frames to show in turn.
#[derive(Clone)]
pub(crate) struct Clip {
    /// One loop.
    pub frames: Vec<usize>,
    /// How many frames it shows before it ends, if it does.
    pub length: Option<u64>,
}

/// A stretch of frames, as Aseprite marks it.
pub(crate) struct Tag {
    pub name: String,
    pub from: usize,
    pub to: usize,
    pub direction: Direction,
    /// Each way of a ping-pong counts as one.
    pub repeat: Option<u32>,
}

#[derive(Clone, Copy, Default, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Direction {
    #[default]
    Forward,
    Reverse,
    Pingpong,
    PingpongReverse,
}

impl Tag {
    pub fn clip(&self) -> Clip {
        let mut frames = Vec::from_iter(self.from..=self.to);
        if matches!(self.direction, Direction::Reverse | Direction::PingpongReverse) {
            frames.reverse();
        }
        let (count, passes) = (frames.len(), self.repeat.map(u64::from));
        if count > 1 && matches!(self.direction, Direction::Pingpong | Direction::PingpongReverse) {
            frames.extend_from_within(1..count - 1);
            frames[count..].reverse();
            return Clip { frames, length: passes.map(|passes| 1 + passes * (count as u64 - 1)) };
        }
        Clip { frames, length: passes.map(|passes| passes * count as u64) }
    }
}

/// Of two with one name, a tag comes before a list, and that before a run. A run of frames that have
/// only numbers takes `sheet_name`.
pub(super) fn find(
    layout: &Layout,
    numbers: &BTreeMap<String, usize>,
    sheet_name: &str,
) -> Result<BTreeMap<String, Clip>, String> {
    let (mut clips, mut steps) = (BTreeMap::new(), 0);
    for tag @ Tag { name, from, to, .. } in &layout.tags {
        if from > to || *to >= layout.frames.len() {
            let last = layout.frames.len() - 1;
            return Err(format!(
                "the tag {name:?} runs from {from} to {to}, and the frames from 0 to {last}"
            ));
        }
        steps += to - from + 1;
        if steps > MAX_STEPS {
            return Err(format!("the tags have more than {MAX_STEPS} frames in all"));
        }
        clips.entry(name.clone()).or_insert_with(|| tag.clip());
    }
    for (name, list) in layout.animations.iter().filter(|(_, list)| !list.is_empty()) {
        let missing =
            |frame| format!("the animation {name:?} lists {frame:?}, which is not in this sheet");
        let frames =
            list.iter().map(|frame| numbers.get(frame).copied().ok_or_else(|| missing(frame)));
        let frames = frames.collect::<Result<_, _>>()?;
        clips.entry(name.clone()).or_insert(Clip { frames, length: None });
    }

    let mut runs = BTreeMap::<&str, Vec<(i64, usize)>>::new();
    for (number, frame) in layout.frames.iter().enumerate() {
        if let Some((name, place)) = place_in_run(frame) {
            let name = if name.is_empty() { sheet_name } else { name };
            runs.entry(name).or_default().push((place, number));
        }
    }
    for (name, mut run) in runs {
        run.sort_unstable();
        let frames = run.into_iter().map(|(_, number)| number).collect();
        clips.entry(name.into()).or_insert(Clip { frames, length: None });
    }
    Ok(clips)
}

/// `walk_07.png`, `walk/7` and `walk (7)` are all place 7 of `walk`.
pub(super) fn place_in_run(frame: &Frame) -> Option<(&str, i64)> {
    if let Some(index) = frame.index.filter(|index| *index >= 0) {
        return Some((&frame.name, index));
    }
    let numbered = without_extension(&frame.name).trim_end_matches(')');
    let name = numbered.trim_end_matches(|sign: char| sign.is_ascii_digit());
    let place = numbered[name.len()..].parse().ok()?;
    Some((name.trim_end_matches([' ', '_', '-', '.', ':', '/', '(', '#']), place))
}

pub(super) fn without_extension(name: &str) -> &str {
    const ENDINGS: &str =
        ".png .jpg .jpeg .gif .bmp .tga .webp .psd .svg .tif .tiff .ase .aseprite";
    let (stem, extension) = path::split_extension(name);
    let is_of_image = ENDINGS.split(' ').any(|ending| ending.eq_ignore_ascii_case(extension));
    if is_of_image { stem } else { name }
}
