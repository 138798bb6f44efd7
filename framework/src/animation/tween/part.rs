//! The tree that a tween is, and how time passes through it.

use std::mem;
use std::rc::Rc;

use super::branch::Branch;
use super::span::{Drift, Span};
use crate::scene::{Animatable, AnimationHandler, Progress, Signal, Tick};

/// How many times all of a tween's repeats can begin in one frame.
pub(super) const MAX_ROUNDS: u32 = 100_000;

type Callback = Rc<dyn Fn(&mut dyn Animatable, &mut Tick)>;

#[derive(Clone)]
#[cfg_attr(feature = "prefab", derive(serde::Serialize, serde::Deserialize))]
pub(super) enum Part {
    Span(Span),
    Call(Call),
    #[cfg_attr(
        feature = "prefab",
        serde(skip_deserializing, serialize_with = "crate::inspect::refuse_closure")
    )]
    Handler(Nested),
    Sequence {
        parts: Vec<Part>,
        current: usize,
    },
    Parallel {
        branches: Vec<Branch>,
        elapsed: f64,
    },
    Repeat(Box<Repeat>),
    Yoyo {
        part: Box<Part>,
        is_returning: bool,
    },
}

/// What takes no time.
#[derive(Clone)]
#[cfg_attr(feature = "prefab", derive(serde::Serialize, serde::Deserialize))]
pub(super) enum Call {
    Send(Box<Signal>),
    Remove,
    #[cfg_attr(
        feature = "prefab",
        serde(skip_deserializing, serialize_with = "crate::inspect::refuse_closure")
    )]
    Closure(Callback),
}

/// Any other kind of handler. A clone has not begun.
pub(super) struct Nested {
    pub make: Rc<dyn Fn() -> Box<dyn AnimationHandler>>,
    pub running: Option<Box<dyn AnimationHandler>>,
}

impl Clone for Nested {
    fn clone(&self) -> Self {
        Self { make: Rc::clone(&self.make), running: None }
    }
}

#[derive(Clone)]
#[cfg_attr(feature = "prefab", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Repeat {
    pub fresh: Part,
    /// `None` for ever.
    pub left: Option<u32>,
    pub current: Option<Part>,
    /// The last round, whose memory the next one takes.
    #[cfg_attr(feature = "prefab", serde(skip))]
    pub spare: Option<Part>,
    /// The finished rounds, where a yo-yo will go back through them.
    pub history: Option<Vec<Part>>,
}

/// What all parts share in one frame.
pub(super) struct Run<'a, 'b> {
    pub target: &'a mut dyn Animatable,
    pub tick: &'a mut Tick<'b>,
    pub drift: &'a mut Drift,
    pub rounds: u32,
}

impl Part {
    pub fn for_each(&mut self, visit: &mut impl FnMut(&mut Self)) {
        visit(self);
        match self {
            Self::Span(_) | Self::Call(_) | Self::Handler(_) => {}
            Self::Sequence { parts, .. } => parts.iter_mut().for_each(|part| part.for_each(visit)),
            Self::Parallel { branches, .. } => {
                branches.iter_mut().for_each(|branch| branch.part.for_each(visit))
            }
            Self::Repeat(repeat) => {
                repeat.fresh.for_each(visit);
                repeat.current.iter_mut().for_each(|round| round.for_each(visit));
            }
            Self::Yoyo { part, .. } => part.for_each(visit),
        }
    }

    /// Visits those of its own parts that play first.
    fn for_each_first(&mut self, mut visit: impl FnMut(&mut Self)) {
        match self {
            Self::Sequence { parts, .. } => parts.iter_mut().take(1).for_each(visit),
            Self::Parallel { branches, .. } => {
                branches.iter_mut().for_each(|branch| visit(&mut branch.part))
            }
            Self::Repeat(repeat) if repeat.left != Some(0) => visit(repeat.round()),
            Self::Yoyo { part, .. } => visit(part),
            Self::Repeat(_) | Self::Span(_) | Self::Call(_) | Self::Handler(_) => {}
        }
    }

    /// Shows the first state of the parts that come first.
    pub fn start(&mut self, target: &mut dyn Animatable) {
        match self {
            Self::Span(span) => span.start(target),
            Self::Handler(nested) => _ = nested.started(target),
            Self::Sequence { parts, .. } if parts.first().is_some_and(Self::is_pending_wait) => {
                self.hide_until_due(target)
            }
            _ => self.for_each_first(|part| part.start(target)),
        }
    }

    fn is_pending_wait(&self) -> bool {
        matches!(self, Self::Span(span) if span.is_a_wait() && !span.has_begun())
    }

    /// What will fade in after a delay is not seen meanwhile.
    fn hide_until_due(&mut self, target: &mut dyn Animatable) {
        match self {
            Self::Span(span) => span.start(target),
            Self::Sequence { parts, current } => {
                Self::hide_after_waits(&mut parts[*current..], target)
            }
            _ => self.for_each_first(|part| part.hide_until_due(target)),
        }
    }

    fn hide_after_waits(parts: &mut [Self], target: &mut dyn Animatable) {
        if let Some(due) = parts.iter_mut().find(|part| !part.is_pending_wait()) {
            due.hide_until_due(target);
        }
    }

    /// Until the first of the spans that are under way ends.
    pub fn seconds_to_next_end(&self) -> f64 {
        let of = |part: Option<&Self>| part.map_or(f64::INFINITY, Self::seconds_to_next_end);
        match self {
            Self::Span(span) => span.seconds_left(),
            Self::Call(_) | Self::Handler(_) => f64::INFINITY,
            Self::Sequence { parts, current } => {
                of(parts.iter().skip(*current).find(|part| !matches!(part, Self::Call(_))))
            }
            Self::Parallel { branches, .. } => Branch::seconds_to_next_end(branches),
            Self::Repeat(repeat) => of(repeat.current.as_ref()),
            Self::Yoyo { part, .. } => part.seconds_to_next_end(),
        }
    }

    fn capture_start(&mut self, run: &mut Run) {
        match self {
            Self::Span(span) => span.capture_start(run.target, run.drift),
            _ => self.for_each_first(|part| part.capture_start(run)),
        }
    }

    /// Once it has finished, returns the time that is left of `dt`.
    pub fn advance(&mut self, run: &mut Run, mut dt: f64) -> Option<f64> {
        // A callback may have stopped the tween.
        run.target.animations().current()?;
        match self {
            Self::Span(span) if run.tick.is_watched() && span.is_smooth() => {
                let place =
                    |run: &Run| run.target.as_transformable().map(|target| target.transform());
                let (before, unused) = (place(run), span.advance(run.target, run.drift, dt));
                if let Some((from, to)) = before.zip(place(run)).filter(|(from, to)| from != to) {
                    run.tick.note_travel(to.position - from.position);
                }
                unused
            }
            Self::Span(span) => span.advance(run.target, run.drift, dt),
            Self::Call(call) => {
                match call {
                    Call::Send(signal) => run.tick.send(run.tick.me(), Signal::clone(signal)),
                    Call::Remove => run.tick.remove(run.tick.me()),
                    Call::Closure(call) => call(run.target, run.tick),
                }
                Some(dt)
            }
            Self::Handler(nested) => match nested
                .started(run.target)
                .advance(run.target, &mut run.tick.with_dt(dt as f32))
            {
                Progress::Running => None,
                Progress::Finished { unused } if unused >= dt as f32 => Some(dt),
                Progress::Finished { unused } => Some(unused.max(0.0).into()),
            },
            Self::Sequence { parts, current } => {
                while let Some([part, rest @ ..]) = parts.get_mut(*current..) {
                    if part.is_pending_wait() {
                        Self::hide_after_waits(rest, run.target);
                    }
                    dt = part.advance(run, dt)?;
                    *current += 1;
                }
                Some(dt)
            }
            Self::Parallel { branches, elapsed } => {
                // So that all start from the same values, and not from what the first has made of them.
                if *elapsed == 0.0 {
                    branches.iter_mut().for_each(|branch| branch.part.capture_start(run));
                }
                Branch::advance_all(branches, elapsed, run, dt)
            }
            Self::Repeat(repeat) => repeat.advance(run, dt),
            Self::Yoyo { part, is_returning } => {
                if !*is_returning {
                    dt = part.advance(run, dt)?;
                    part.reverse();
                    *is_returning = true;
                }
                part.advance(run, dt)
            }
        }
    }

    /// Turns one that has finished into the same, back to front.
    fn reverse(&mut self) {
        match self {
            Self::Span(span) => span.reverse(),
            Self::Call(_) => {}
            Self::Handler(nested) => nested.running = None,
            Self::Sequence { parts, current } => {
                parts.reverse();
                parts.iter_mut().for_each(Self::reverse);
                *current = 0;
            }
            Self::Parallel { branches, elapsed } => {
                let end = branches.iter().filter_map(|branch| branch.ended_at).fold(0.0, f64::max);
                for Branch { wait, part, ended_at } in branches {
                    *wait = Span::wait((end - ended_at.take().unwrap_or(end)) as f32);
                    part.reverse();
                }
                *elapsed = 0.0;
            }
            Self::Repeat(repeat) => {
                *self =
                    Self::Sequence { parts: repeat.history.take().unwrap_or_default(), current: 0 };
                self.reverse();
            }
            Self::Yoyo { part, is_returning } => {
                part.reverse();
                *is_returning = false;
            }
        }
    }

    /// Makes it a copy of `fresh`. If it began as one, that takes no new memory.
    fn rewind(&mut self, fresh: &Self) {
        match (self, fresh) {
            (Self::Sequence { parts, current }, Self::Sequence { parts: new, current: first })
                if parts.len() == new.len() =>
            {
                parts.iter_mut().zip(new).for_each(|(part, new)| part.rewind(new));
                *current = *first;
            }
            (
                Self::Parallel { branches, elapsed },
                Self::Parallel { branches: new, elapsed: start },
            ) if branches.len() == new.len() => {
                for (branch, new) in branches.iter_mut().zip(new) {
                    branch.part.rewind(&new.part);
                    (branch.wait, branch.ended_at) = (new.wait.clone(), new.ended_at);
                }
                *elapsed = *start;
            }
            (Self::Repeat(repeat), Self::Repeat(new)) => {
                repeat.fresh.rewind(&new.fresh);
                (repeat.left, repeat.current, repeat.history) =
                    (new.left, new.current.clone(), new.history.clone());
            }
            (
                Self::Yoyo { part, is_returning },
                Self::Yoyo { part: new, is_returning: was_returning },
            ) => {
                // The way back turned its sequences round.
                if mem::replace(is_returning, *was_returning) {
                    part.reverse();
                }
                part.rewind(new);
            }
            (other, _) => *other = fresh.clone(),
        }
    }
}

impl Nested {
    fn started(&mut self, target: &mut dyn Animatable) -> &mut Box<dyn AnimationHandler> {
        self.running.get_or_insert_with(|| {
            let mut handler = (self.make)();
            handler.on_start(target);
            handler
        })
    }
}

impl Repeat {
    fn advance(&mut self, run: &mut Run, mut dt: f64) -> Option<f64> {
        let mut has_taken_time = true;
        while self.left != Some(0) {
            let is_fresh = self.current.is_none();
            run.rounds += u32::from(is_fresh);
            if is_fresh && (run.rounds > MAX_ROUNDS || (!has_taken_time && self.left.is_none())) {
                return None;
            }
            let unused = self.round().advance(run, dt)?;
            has_taken_time = mem::replace(&mut dt, unused) > unused;
            self.spare = self.current.take();
            if let Some(left) = &mut self.left {
                *left -= 1;
                self.history.iter_mut().for_each(|history| history.extend(self.spare.take()));
            }
        }
        Some(dt)
    }

    /// The one that is under way, or else a new one.
    fn round(&mut self) -> &mut Part {
        self.current.get_or_insert_with(|| {
            let mut round = self.spare.take().unwrap_or(Part::Span(Span::wait(0.0)));
            round.rewind(&self.fresh);
            round
        })
    }
}
