//! The tree that a tween is, and how time passes through it.

use std::mem;
use std::rc::Rc;

use super::span::{Change, Drift, Span};
use crate::scene::{Animatable, AnimationHandler, Progress, Tick};

/// How many times all of a tween's repeats can begin in one frame.
const MAX_ROUNDS: u32 = 100_000;

type Callback = Rc<dyn Fn(&mut dyn Animatable, &mut Tick)>;

#[derive(Clone)]
pub(super) enum Part {
    Span(Span),
    Call(Callback),
    Handler(Guest),
    Sequence {
        parts: Vec<Part>,
        current: usize,
    },
    /// Each branch is with the time at which it ended.
    Parallel {
        branches: Vec<(Part, Option<f64>)>,
        elapsed: f64,
    },
    Repeat(Box<Repeat>),
    Yoyo {
        part: Box<Part>,
        is_returning: bool,
    },
}

/// Any other kind of handler. A clone has not begun.
pub(super) struct Guest {
    pub make: Rc<dyn Fn() -> Box<dyn AnimationHandler>>,
    pub running: Option<Box<dyn AnimationHandler>>,
}

impl Clone for Guest {
    fn clone(&self) -> Self {
        Self { make: Rc::clone(&self.make), running: None }
    }
}

#[derive(Clone)]
pub(super) struct Repeat {
    pub fresh: Part,
    /// `None` for ever.
    pub left: Option<u32>,
    pub current: Option<Part>,
    /// The finished rounds, where a yo-yo will go back through them.
    pub history: Option<Vec<Part>>,
}

/// What all parts share in one frame.
pub(super) struct Run<'a, 'b> {
    target: &'a mut dyn Animatable,
    tick: &'a mut Tick<'b>,
    drift: &'a mut Drift,
    rounds: u32,
}

impl<'a, 'b> Run<'a, 'b> {
    pub fn new(
        target: &'a mut dyn Animatable,
        tick: &'a mut Tick<'b>,
        drift: &'a mut Drift,
    ) -> Self {
        Self { target, tick, drift, rounds: 0 }
    }
}

impl Part {
    pub fn sequence(parts: Vec<Self>) -> Self {
        Self::Sequence { parts, current: 0 }
    }

    pub fn parallel(parts: impl IntoIterator<Item = Self>) -> Self {
        Self::Parallel { branches: parts.into_iter().map(|it| (it, None)).collect(), elapsed: 0.0 }
    }

    pub fn wait(seconds: f32) -> Self {
        Self::Span(Span::new(Change::Nothing, seconds))
    }

    pub fn for_each(&mut self, visit: &mut impl FnMut(&mut Self)) {
        visit(self);
        match self {
            Self::Span(_) | Self::Call(_) | Self::Handler(_) => {}
            Self::Sequence { parts, .. } => parts.iter_mut().for_each(|it| it.for_each(visit)),
            Self::Parallel { branches, .. } => {
                branches.iter_mut().for_each(|(it, _)| it.for_each(visit))
            }
            Self::Repeat(repeat) => {
                repeat.fresh.for_each(visit);
                repeat.current.iter_mut().for_each(|it| it.for_each(visit));
            }
            Self::Yoyo { part, .. } => part.for_each(visit),
        }
    }

    /// Shows the first state of the parts that come first.
    pub fn start(&mut self, target: &mut dyn Animatable) {
        match self {
            Self::Span(span) => span.start(target),
            Self::Call(_) => {}
            Self::Handler(guest) => _ = guest.started(target),
            Self::Sequence { parts, .. } => {
                match &mut parts[..] {
                    // What will fade in after a delay is not seen meanwhile.
                    [Self::Span(wait), next, ..] if wait.is_a_wait() => {
                        next.for_each_first_span(&mut |it| it.start(target))
                    }
                    parts => parts.iter_mut().take(1).for_each(|it| it.start(target)),
                }
            }
            Self::Parallel { branches, .. } => {
                branches.iter_mut().for_each(|(it, _)| it.start(target))
            }
            Self::Repeat(repeat) if repeat.left == Some(0) => {}
            Self::Repeat(repeat) => repeat.current.insert(repeat.fresh.clone()).start(target),
            Self::Yoyo { part, .. } => part.start(target),
        }
    }

    fn for_each_first_span(&mut self, visit: &mut impl FnMut(&mut Span)) {
        match self {
            Self::Span(span) => visit(span),
            Self::Sequence { parts, .. } => {
                parts.iter_mut().take(1).for_each(|it| it.for_each_first_span(visit))
            }
            Self::Parallel { branches, .. } => {
                branches.iter_mut().for_each(|it| it.0.for_each_first_span(visit))
            }
            Self::Yoyo { part, .. } => part.for_each_first_span(visit),
            Self::Repeat(repeat) if repeat.left != Some(0) => repeat
                .current
                .get_or_insert_with(|| repeat.fresh.clone())
                .for_each_first_span(visit),
            Self::Repeat(_) | Self::Call(_) | Self::Handler(_) => {}
        }
    }

    /// Once it has finished, returns the time that is left of `dt`.
    pub fn advance(&mut self, run: &mut Run, mut dt: f64) -> Option<f64> {
        // A callback may have stopped the tween.
        run.target.animations().current()?;
        match self {
            Self::Span(span) => span.advance(run.target, run.drift, dt),
            Self::Call(call) => {
                call(run.target, run.tick);
                Some(dt)
            }
            Self::Handler(guest) => match guest
                .started(run.target)
                .advance(run.target, &mut run.tick.with_dt(dt as f32))
            {
                Progress::Running => None,
                Progress::Finished { unused } if unused >= dt as f32 => Some(dt),
                Progress::Finished { unused } => Some(unused.max(0.0).into()),
            },
            Self::Sequence { parts, current } => {
                while let Some(part) = parts.get_mut(*current) {
                    dt = part.advance(run, dt)?;
                    *current += 1;
                }
                Some(dt)
            }
            Self::Parallel { branches, elapsed } => {
                // So that all start from the same values, and not from what the first has made of them.
                for (part, _) in branches.iter_mut().filter(|_| *elapsed == 0.0) {
                    part.for_each_first_span(&mut |it| it.note_start(run.target, run.drift));
                }
                *elapsed += dt;
                let mut least_unused = Some(dt);
                for (part, ended_at) in branches.iter_mut().filter(|(_, it)| it.is_none()) {
                    let unused = part.advance(run, dt);
                    *ended_at = unused.map(|it| *elapsed - it);
                    least_unused = least_unused.zip(unused).map(|(a, b)| a.min(b));
                }
                least_unused
            }
            Self::Repeat(repeat) => repeat.advance(run, dt),
            Self::Yoyo { part, is_returning } => {
                if !*is_returning {
                    dt = part.advance(run, dt)?;
                    (**part, *is_returning) =
                        (mem::replace(&mut **part, Self::wait(0.0)).reversed(), true);
                }
                part.advance(run, dt)
            }
        }
    }

    /// Of one that has finished: the same, back to front.
    fn reversed(self) -> Self {
        let backwards = |parts: Vec<Self>| {
            Self::sequence(parts.into_iter().rev().map(Self::reversed).collect())
        };
        match self {
            Self::Span(span) => Self::Span(span.reversed()),
            Self::Call(_) | Self::Handler(_) => self.clone(),
            Self::Sequence { parts, .. } => backwards(parts),
            Self::Parallel { branches, .. } => {
                let end = branches.iter().filter_map(|(_, it)| *it).fold(0.0, f64::max);
                Self::parallel(branches.into_iter().map(|(part, ended_at)| {
                    Self::sequence(vec![
                        Self::wait((end - ended_at.unwrap_or(end)) as f32),
                        part.reversed(),
                    ])
                }))
            }
            Self::Repeat(repeat) => backwards(repeat.history.unwrap_or_default()),
            Self::Yoyo { part, .. } => {
                Self::Yoyo { part: Box::new(part.reversed()), is_returning: false }
            }
        }
    }
}

impl Guest {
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
            let unused = self.current.get_or_insert_with(|| self.fresh.clone()).advance(run, dt)?;
            has_taken_time = mem::replace(&mut dt, unused) > unused;
            let finished = self.current.take();
            if let Some(left) = &mut self.left {
                *left -= 1;
                self.history.iter_mut().zip(finished).for_each(|(history, it)| history.push(it));
            }
        }
        Some(dt)
    }
}
