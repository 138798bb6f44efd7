//! The asset.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use serde::Deserialize;

use super::machine::Transition;
use super::track::Track;
use crate::assets::{Decode, Image, Reading, Versions, impl_asset, text};
use crate::error::{Error, ErrorKind, Result};
use crate::inspect::by_path;
use crate::prefab::notation::{Span, read_whole};

const MAX_MIB: usize = 8;
/// With no floor, a clip that loops could send its signals without end in one frame.
const SHORTEST_LOOP: f32 = 0.01;

/// Named clips that key the fields of a subtree, and the rules for changing between them, from a `.timeline.ron` file. An
/// [`Animator`](crate::Animator) plays it, and has an example. It needs the feature `prefab`. Cloning is cheap.
///
/// ```
/// # use footlight::{Assets, Timeline};
/// let assets = Assets::from_files([("lamp.timeline.ron", r#"(
///     clips: { "pulse": (seconds: 1, looping: true, tracks: { "alpha": [(0, 1), (0.5, 0.4), (1, 1)] }) },
///     start: "pulse",
/// )"#)]);
/// let timeline: Timeline = assets.load("lamp.timeline.ron")?;
/// assert!(timeline.clip_names().eq(["pulse"]));
/// # Ok::<(), footlight::Error>(())
/// ```
#[derive(Clone)]
#[doc(alias("AnimationLibrary", "keyframe", "cutout"))]
pub struct Timeline(Arc<Versions<TimelineData>>);

/// What the handles of one timeline share.
#[derive(Deserialize)]
#[serde(rename = "Timeline", deny_unknown_fields)]
pub struct TimelineData {
    #[serde(skip)]
    name: String,
    #[serde(default)]
    pub(super) clips: BTreeMap<String, Clip>,
    #[serde(default)]
    pub(super) start: Option<String>,
    #[serde(default)]
    pub(super) transitions: Vec<Transition>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Clip {
    pub seconds: f32,
    #[serde(default)]
    pub looping: bool,
    #[serde(default)]
    pub tracks: BTreeMap<String, Track>,
    #[serde(default)]
    pub signals: Vec<(f32, String)>,
}

impl Clip {
    fn check(&mut self) -> Result<(), String> {
        let least = if self.looping { SHORTEST_LOOP } else { 0.0 };
        if !(least..f32::INFINITY).contains(&self.seconds) {
            return Err(format!("`seconds` must be at least {least}"));
        }
        let is_outside = |time: f32| !(0.0..=self.seconds).contains(&time);
        if let Some((path, _)) = self.tracks.iter().find(|(_, track)| track.times().any(is_outside))
        {
            return Err(format!("a key of {path:?} is not within its {} seconds", self.seconds));
        }
        if let Some((_, name)) = self.signals.iter().find(|signal| is_outside(signal.0)) {
            return Err(format!("the signal {name:?} is not within its {} seconds", self.seconds));
        }
        self.signals.sort_by(|a, b| a.0.total_cmp(&b.0));
        Ok(())
    }
}

impl Timeline {
    /// The file name that messages use.
    pub fn name(&self) -> &str {
        &self.data().name
    }

    /// The names of its clips, in alphabetical order.
    pub fn clip_names(&self) -> impl Iterator<Item = &str> {
        self.data().clips.keys().map(String::as_str)
    }

    pub(super) fn data(&self) -> &TimelineData {
        self.0.latest()
    }
}

impl_asset!(Timeline);
by_path!(Timeline);

impl Decode for Timeline {
    type Data = TimelineData;

    fn decode(file: &Reading) -> Result<TimelineData> {
        let name = file.name();
        if file.bytes().len() > MAX_MIB << 20 {
            let cause = format!("the file is larger than the limit of {MAX_MIB} MiB");
            return Err(Error::new(ErrorKind::TooLarge, name, cause));
        }
        let mut data: TimelineData =
            read_whole(&Span::of_text(name, text::decode(name, file.bytes())?, true)?)?;
        for (name, clip) in &mut data.clips {
            clip.check().map_err(|cause| file.invalid(format!("in the clip {name:?}, {cause}")))?;
        }
        Ok(TimelineData { name: name.into(), ..data })
    }

    fn images(&self) -> Vec<Image> {
        Vec::new()
    }
}

impl fmt::Debug for Timeline {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Timeline({:?})", self.name())
    }
}
