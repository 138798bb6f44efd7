//! A damped spring, solved exactly.

use std::any::{Any, TypeId};
use std::f64::consts::TAU;
use std::fmt;
use std::rc::Rc;

use glam::{DVec2, Vec2};

use super::Tween;
use crate::scene::{Animatable, AnimationHandler, EntityExt, Progress, Tick, Transformable};

/// It is at rest once its amplitude has shrunk to this part of the largest.
const REST: f64 = 1e-3;

type Getter = Rc<dyn Fn(&mut dyn Animatable) -> DVec2>;
type Setter = Rc<dyn Fn(&mut dyn Animatable, DVec2)>;

/// An [`AnimationHandler`] that pulls a value towards a goal, and finishes when the value comes to rest there. The
/// spring is solved exactly, so it stays stable however long a frame is.
///
/// To retarget it, add another. That takes over, at the same velocity, from any that pulls the same thing.
///
/// ```
/// # use footlight::prelude::*;
/// let mut scene = Scene::new();
/// let card = scene.add(Sprite::new().with_animation(Spring::move_to(vec2(100.0, 0.0))));
/// scene.advance(0.1);
/// scene[card].add_animation(Spring::move_to(vec2(0.0, 50.0)).with_damping(0.4));
/// scene.advance(5.0);
/// assert_eq!(scene[card].position(), vec2(0.0, 50.0));
/// ```
#[derive(Clone)]
#[must_use = "a spring does nothing until it is added to an entity"]
pub struct Spring {
    /// The type of the function that sets what it pulls, which is how two springs are matched.
    property: TypeId,
    get: Getter,
    set: Setter,
    goal: DVec2,
    /// In radians a second.
    frequency: f64,
    damping: f64,
    /// Finer than the entity keeps it, or far from the origin the spring would stall.
    state: State,
    /// What the entity had after the last step, to see what others have done since.
    last_seen: Option<DVec2>,
    peak_amplitude: f64,
    is_replaced: bool,
}

#[derive(Clone, Copy, Default)]
struct State {
    offset: DVec2,
    velocity: DVec2,
}

impl Spring {
    /// Pulls the position.
    pub fn move_to(position: Vec2) -> Self {
        let set = <dyn Transformable>::set_position;
        Self::of_pair(set.type_id(), position, <dyn Transformable>::position, set)
    }

    /// Pulls the scale.
    pub fn scale_to(scale: Vec2) -> Self {
        let set = <dyn Transformable>::set_scale;
        Self::of_pair(set.type_id(), scale, <dyn Transformable>::scale, set)
    }

    /// Pulls the rotation.
    pub fn rotate_to(rotation: f32) -> Self {
        Self::new(rotation, <dyn Transformable>::rotation, <dyn Transformable>::set_rotation)
    }

    /// Pulls any number of a base or behaviour. Two pull the same thing if `set` is the same function,
    /// or a closure from the same place in the code.
    ///
    /// ```
    /// # use footlight::prelude::*;
    /// let swell = Spring::new(48.0, TextSprite::font_size, TextSprite::set_font_size);
    /// ```
    pub fn new<T: ?Sized + 'static>(
        goal: f32,
        get: impl Fn(&T) -> f32 + 'static,
        set: impl Fn(&mut T, f32) + 'static,
    ) -> Self {
        let get_pair = move |target: &T| Vec2::X * get(target);
        Self::of_pair(set.type_id(), Vec2::X * goal, get_pair, move |target, pair| {
            set(target, pair.x)
        })
    }

    /// Sets how often it would swing in a second with no damping, from 0.001 to 1,000. It is 3 at first.
    pub fn with_frequency(self, hertz: f32) -> Self {
        Self { frequency: TAU * within(hertz, 1e-3), ..self }
    }

    /// Sets the damping ratio, from 0 to 1,000. Below 1 it overshoots, and at 0 it never rests. It is 0.7
    /// at first.
    pub fn with_damping(self, ratio: f32) -> Self {
        Self { damping: within(ratio, 0.0), ..self }
    }

    fn of_pair<T: ?Sized + 'static>(
        property: TypeId,
        goal: Vec2,
        get: impl Fn(&T) -> Vec2 + 'static,
        set: impl Fn(&mut T, Vec2) + 'static,
    ) -> Self {
        Self {
            property,
            get: Rc::new(move |target| get(target.expect()).as_dvec2()),
            set: Rc::new(move |target, value| set(target.expect(), value.as_vec2())),
            goal: goal.as_dvec2(),
            frequency: 3.0 * TAU,
            damping: 0.7,
            state: State::default(),
            last_seen: None,
            peak_amplitude: 0.0,
            is_replaced: false,
        }
    }

    fn after(&self, seconds: f64) -> State {
        let (&Self { frequency, damping, .. }, State { offset, velocity }) = (self, self.state);
        let decay = frequency * damping;
        let beat = frequency * (1.0 - damping * damping).abs().sqrt();
        let fade = |rate: f64| (-rate * seconds).exp();
        // The motions that begin with an offset of 1, and with a velocity of 1, are made of these.
        let (even, odd) = if beat == 0.0 {
            (fade(decay), fade(decay) * seconds)
        } else if damping < 1.0 {
            (fade(decay) * (beat * seconds).cos(), fade(decay) * (beat * seconds).sin() / beat)
        } else {
            let (slow, fast) = (fade(decay - beat), fade(decay + beat));
            (slow.midpoint(fast), (slow - fast) / (2.0 * beat))
        };
        State {
            offset: offset * even + (velocity + offset * decay) * odd,
            velocity: velocity * even - (velocity * decay + offset * frequency * frequency) * odd,
        }
    }

    /// The offset that would hold all its energy, and so never grows.
    fn amplitude(&self, state: State) -> f64 {
        state.offset.length().hypot(state.velocity.length() / self.frequency)
    }

    fn rests_after(&self, seconds: f64) -> bool {
        let amplitude = self.amplitude(self.after(seconds));
        amplitude <= REST * self.peak_amplitude || !amplitude.is_finite()
    }

    fn time_to_rest(&self, at_most: f64) -> f64 {
        let (mut early, mut late) = (0.0_f64, if self.rests_after(0.0) { 0.0 } else { at_most });
        for _ in 0..32 {
            let middle = early.midpoint(late);
            if self.rests_after(middle) { late = middle } else { early = middle }
        }
        late
    }
}

/// NaN counts as the least.
fn within(number: f32, least: f32) -> f64 {
    if number >= least { number.min(1e3) } else { least }.into()
}

impl AnimationHandler for Spring {
    fn on_start(&mut self, target: &mut dyn Animatable) {
        let mut take_over = |handler: &mut dyn AnimationHandler| {
            if let Some(old) = handler.downcast_mut::<Self>()
                && old.property == self.property
                && !old.is_replaced
            {
                (self.state.velocity, old.is_replaced) = (old.state.velocity, true);
            }
        };
        for handler in target.animations_mut().handlers_mut() {
            match handler.downcast_mut::<Tween>() {
                Some(tween) => tween.for_each_nested(&mut take_over),
                None => take_over(handler),
            }
        }
    }

    fn advance(&mut self, target: &mut dyn Animatable, tick: &mut Tick) -> Progress {
        if self.is_replaced {
            return Progress::Finished { unused: tick.dt() };
        }
        let (value, dt) = ((self.get)(target), f64::from(tick.dt()));
        if self.last_seen != Some(value) {
            self.state.offset = value - self.goal;
            self.peak_amplitude = self.peak_amplitude.max(self.amplitude(self.state));
        }
        if self.rests_after(dt) {
            let unused = (dt - self.time_to_rest(dt)) as f32;
            self.state = State::default();
            (self.set)(target, self.goal);
            return Progress::Finished { unused };
        }
        self.state = self.after(dt);
        (self.set)(target, self.goal + self.state.offset);
        self.last_seen = Some((self.get)(target));
        Progress::Running
    }
}

impl fmt::Debug for Spring {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Spring").field("goal", &self.goal).finish_non_exhaustive()
    }
}

#[cfg(feature = "prefab")]
mod kind {
    use super::*;
    use crate::inspect::{Inspect, KindBuilder, fields, needs_a_place, refuse_closure};

    #[derive(Clone, Copy, serde::Serialize, serde::Deserialize)]
    enum Goal {
        MoveTo(Vec2),
        ScaleTo(Vec2),
        RotateTo(f32),
        #[serde(skip_deserializing, serialize_with = "refuse_closure")]
        Closure(()),
    }

    /// Its offset and velocity, the value that it last left, its greatest amplitude, and whether another has taken over.
    type Swing = (DVec2, DVec2, Option<DVec2>, f64, bool);

    impl Goal {
        fn spring(self) -> Spring {
            match self {
                Self::MoveTo(position) => Spring::move_to(position),
                Self::ScaleTo(scale) => Spring::scale_to(scale),
                Self::RotateTo(rotation) => Spring::rotate_to(rotation),
                Self::Closure(()) => unreachable!("no file can hold a closure"),
            }
        }

        fn of(spring: &Spring) -> Self {
            let goal = spring.goal.as_vec2();
            let mut all =
                [Self::MoveTo(goal), Self::ScaleTo(goal), Self::RotateTo(goal.x)].into_iter();
            all.find(|goal| goal.spring().property == spring.property).unwrap_or(Self::Closure(()))
        }
    }

    impl Inspect for Spring {
        fn kind() -> KindBuilder<Self> {
            fields!(KindBuilder::new(|arguments| arguments.take("goal").map(Goal::spring)), |spring| {
                /// What it changes, and to what.
                param goal: Goal => Goal::of(spring), *spring = Self { frequency: spring.frequency, damping: spring.damping, ..goal.spring() };
                /// How many times a second it would swing.
                param[positive()] frequency: f32 = 3.0 => (spring.frequency / TAU) as f32, spring.frequency = TAU * within(frequency, 1e-3);
                /// At 1 or more it does not overshoot.
                param damping: f32 = 0.7 => spring.damping as f32, spring.damping = within(damping, 0.0);
                /// How it is moving.
                state swing: Swing = Swing::default() => {
                    let Self { state, last_seen, peak_amplitude, is_replaced, .. } = *spring;
                    (state.offset, state.velocity, last_seen, peak_amplitude, is_replaced)
                }, (spring.state.offset, spring.state.velocity, spring.last_seen, spring.peak_amplitude, spring.is_replaced) = swing;
            })
            .fits(needs_a_place)
            .handler()
        }
    }
}
