//! Fits Aseprite's tags to the frames that it exported.
//!
//! A tag counts the frames of the drawing, also those that "Ignore Empty" or "Split Tags" left out of the
//! sheet. Only the names of the frames tell which are there.

use std::collections::{BTreeMap, VecDeque};
use std::ops::Range;

use super::clips::{place_in_run, without_extension};
use super::{Frame, Tag};

/// Frames in a row that have one name and rising numbers.
struct Run<'a> {
    name: &'a str,
    /// The first one's place in the sheet.
    start: usize,
    numbers: Vec<usize>,
}

/// Makes each tag count the sheet's frames, and drops those that have none left.
pub(super) fn fit_tags(tags: &mut Vec<Tag>, frames: &[Frame], version: &str) {
    let all_fit = tags.iter().all(|tag| tag.to < frames.len());
    if tags.iter().any(|tag| tag.from > tag.to) || (all_fit && fitted_them_itself(version)) {
        return;
    }
    let runs = runs(frames);
    let Some(first) = runs.first() else { return };
    let is_whole_sheet = first.numbers.len() == frames.len();
    // Of split layers, as in `bat (wings) 3`, tags play the first.
    let is_first_layer = first.start == 0 && first.name.ends_with(')');
    let places = if (is_whole_sheet || is_first_layer) && !first.name.contains('#') {
        by_number(tags, first, &frames[0].name)
    } else {
        by_name(tags, &runs, all_fit)
    };
    if let Some(places) = places {
        let fitted = tags.drain(..).zip(places).filter(|(_, places)| !places.is_empty());
        *tags =
            fitted.map(|(tag, kept)| Tag { from: kept.start, to: kept.end - 1, ..tag }).collect();
    }
}

/// The releases from August 2019 to March 2022 did.
fn fitted_them_itself(version: &str) -> bool {
    let number_after = |start: &str| {
        version.strip_prefix(start)?.split(|sign: char| !sign.is_ascii_digit()).next()?.parse().ok()
    };
    matches!(number_after("1.2."), Some(14..=33_u32))
        || matches!(number_after("1.3-beta"), Some(1..=14))
}

fn runs(frames: &[Frame]) -> Vec<Run<'_>> {
    let mut runs = Vec::<Run>::new();
    for (place, frame) in frames.iter().enumerate() {
        let Some((name, number)) = place_in_run(frame) else { continue };
        let Ok(number) = usize::try_from(number) else { continue };
        match runs.last_mut() {
            Some(run) if run.name == name && run.places().end == place && run.last() < number => {
                run.numbers.push(number)
            }
            _ => runs.push(Run { name, start: place, numbers: vec![number] }),
        }
    }
    runs
}

impl Run<'_> {
    fn places(&self) -> Range<usize> {
        self.start..self.start + self.numbers.len()
    }

    fn last(&self) -> usize {
        self.numbers[self.numbers.len() - 1]
    }

    fn has_gaps(&self) -> bool {
        self.last() - self.numbers[0] >= self.numbers.len()
    }
}

/// For names such as `bat 3`, which have the frame's number in the drawing.
fn by_number(tags: &[Tag], run: &Run, first_name: &str) -> Option<Vec<Range<usize>>> {
    let (first, count) = (run.numbers[0], run.numbers.len());
    let (from, to) = (tags.iter().map(|tag| tag.from).min()?, tags.iter().map(|tag| tag.to).max()?);
    // A name of the artist's own making can count from 1, or from anywhere.
    let is_usual_name = without_extension(first_name) == format!("{} {first}", run.name);
    let origin = if run.has_gaps() { first.min(1) } else { first };
    let fits_origin = to <= run.last() - origin;
    let fills_origin = from == 0 && to == run.last() - origin;
    let origin = if fills_origin || (fits_origin && !is_usual_name) { origin } else { 0 };

    // With no sign that frames were left out, a tag can still end in a few empty ones. More is a mistake.
    let is_unbroken = first == origin && !run.has_gaps();
    if is_unbroken && tags.iter().any(|tag| tag.from >= count || tag.to >= 2 * count) {
        return None;
    }
    let places = |tag: &Tag| {
        run.numbers.partition_point(|number| number - origin < tag.from)
            ..run.numbers.partition_point(|number| number - origin <= tag.to)
    };
    Some(tags.iter().map(places).collect())
}

/// For names such as `bat #fly 0` or `fly_0`, which end in the tag's.
fn by_name(tags: &[Tag], runs: &[Run], all_fit: bool) -> Option<Vec<Range<usize>>> {
    let mut named = BTreeMap::from_iter(tags.iter().map(|tag| (&*tag.name, VecDeque::new())));
    for run in runs {
        let breaks = run.name.match_indices(|sign: char| !sign.is_alphanumeric());
        let mut endings =
            [run.name].into_iter().chain(breaks.map(|(at, gap)| &run.name[at + gap.len()..]));
        if let Some(tag) = endings.find(|ending| named.contains_key(ending)) {
            named.entry(tag).or_default().push_back(run);
        }
    }
    // Tags of one name take its runs in turn.
    let own_runs = Vec::from_iter(tags.iter().map(|tag| named.get_mut(&*tag.name)?.pop_front()));
    let is_in_place = |(tag, run): (&Tag, &Option<&Run>)| {
        run.is_none_or(|run| {
            tag.from <= run.start && run.places().end - 1 <= tag.to && !run.has_gaps()
        })
    };
    let are_in_place = all_fit && tags.iter().zip(&own_runs).all(is_in_place);
    (!are_in_place && own_runs.iter().any(Option::is_some))
        .then(|| own_runs.iter().map(|run| run.map_or(0..0, Run::places)).collect())
}
