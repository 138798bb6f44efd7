#[cfg(feature = "prefab")]
mod kind;

use std::ops::Range;
use std::{array, fmt, mem};

use glam::{Affine2, FloatExt, Vec2};

use super::pool::{ParticlePool, heading};
use super::spawner::{Area, Spawner};
use crate::assets::Image;
use crate::color::Color;
use crate::draw::{Canvas, Filter, Stamp};
use crate::geometry::{Outline, Rect, Shape};
use crate::keyframes::Keyframes;
use crate::random::Random;
use crate::scene::{Activity, Context, Entity, Renderable};
use crate::sprite::Sprite;
use crate::{entity, inherit};

const MAX_PARTICLES: usize = 1_000_000;
/// How many looks a particle goes through in its life.
const AGES: usize = 256;

/// A [`Sprite`] that gives off particles: sparks, smoke or rain. It is one entity, however many there are.
///
/// Each particle picks its values evenly from the ranges. With the same seed it has the same particles in the
/// same places at any frame rate, unless it has a [force](Self::with_force) of the game's own. It holds up
/// to 1,000,000, and sleeps while it has none to show or to give.
///
/// ```
/// # use footlight::prelude::*;
/// # let spark = Image::from_fn(4, 4, |_, _| Color::WHITE);
/// let blast = ParticleEmitter::new(spark)
///     .with_burst(200)
///     .with_speed(40.0..160.0)
///     .with_lifetime(0.3..0.9)
///     .with_gravity(vec2(0.0, 120.0))
///     .with_color_over_life([(0.0, Color::hex(0xffb347)), (1.0, Color::TRANSPARENT)])
///     .removed_when_done()
///     .with_blend_mode(BlendMode::Add);
///
/// let mut scene = Scene::new();
/// let blast = scene.add(blast);
/// scene.advance(0.25);
/// assert_eq!(scene[blast].count(), 200);
/// scene.advance(1.0);
/// assert!(!scene.contains(blast));
/// ```
///
/// Each particle is born at its own moment within a frame, and gravity and drag are solved exactly, so a trail is
/// evenly spaced.
#[doc(alias("GPUParticles2D", "CPUParticles2D", "ParticleEffect", "ParticleSystem"))]
pub struct ParticleEmitter {
    sprite: Sprite,
    image: Image,
    filter: Filter,
    /// By age: a colour, and what multiplies the size.
    looks: Box<[(Stamp, f32); AGES]>,
    largest_growth: f32,
    spawner: Spawner,
    pool: ParticlePool,
    /// Unless it is given one, it takes a seed from the stage.
    random: Option<Random>,
    rate: f32,
    /// The part of a particle that the rate has given since the last.
    owed: f64,
    burst: u32,
    is_in_world: bool,
    /// Where its particles were placed from in the last frame.
    last_placement: Option<Affine2>,
    is_removed_when_done: bool,
    design: Design,
}

/// What it was built with and has since made something else of.
#[derive(Default)]
struct Design {
    burst: u32,
    seed: Option<u64>,
    sizes: Vec<(f32, f32)>,
    colors: Vec<(f32, Color)>,
}

/// # Building
impl ParticleEmitter {
    /// One that gives off nothing yet. A particle shows the whole image, stands still and lives for a second.
    ///
    /// # Panics
    /// If given the id of an embedded file that is broken.
    #[track_caller]
    pub fn new(image: impl Into<Image>) -> Self {
        Self {
            sprite: Sprite::new(),
            image: image.into(),
            filter: Filter::Linear,
            looks: Box::new([(Stamp::new(Color::WHITE), 1.0); AGES]),
            largest_growth: 1.0,
            spawner: Spawner::default(),
            pool: ParticlePool::default(),
            random: None,
            rate: 0.0,
            owed: 0.0,
            burst: 0,
            is_in_world: false,
            last_placement: None,
            is_removed_when_done: false,
            design: Design::default(),
        }
    }

    /// Sets the [rate](Self::set_rate) while building.
    #[must_use]
    pub fn with_rate(mut self, per_second: f32) -> Self {
        self.set_rate(per_second);
        self
    }

    /// Has it begin with a [burst](Self::burst).
    #[must_use]
    pub fn with_burst(mut self, count: u32) -> Self {
        self.burst(count);
        self.design.burst = self.burst;
        self
    }

    /// Has particles be born anywhere in a shape, and not at its origin.
    #[must_use]
    pub fn within(mut self, shape: Shape) -> Self {
        self.spawner.area = Area::Within(shape);
        self
    }

    /// Has particles be born anywhere along an outline, such as a line or a ring.
    #[must_use]
    pub fn along(mut self, outline: Outline) -> Self {
        self.spawner.area = Area::Along(outline);
        self
    }

    /// Sets an acceleration, in the space that the particles live in.
    #[must_use]
    pub fn with_gravity(mut self, gravity: Vec2) -> Self {
        self.pool.gravity = if gravity.is_finite() { gravity } else { Vec2::ZERO };
        self
    }

    /// Has particles slow down, to a part of e⁻ᵈʳᵃᵍ of their speed in each second.
    #[must_use]
    pub fn with_drag(mut self, drag: f32) -> Self {
        self.pool.drag = if drag > 0.0 { drag.min(1e6) } else { 0.0 };
        self
    }

    /// Adds an acceleration that follows from a particle's position and velocity, such as a whirl.
    #[must_use]
    pub fn with_force(mut self, force: impl Fn(Vec2, Vec2) -> Vec2 + 'static) -> Self {
        self.pool.force = Some(Box::new(force));
        self
    }

    /// Multiplies a particle's size by a curve: pairs of an age from 0 to 1 and a factor.
    #[must_use]
    pub fn with_size_over_life(mut self, curve: impl IntoIterator<Item = (f32, f32)>) -> Self {
        self.design.sizes = curve.into_iter().filter(|key| key.1.is_finite()).collect();
        let curve = Keyframes::new(self.design.sizes.iter().copied());
        self.looks
            .iter_mut()
            .zip(ages())
            .for_each(|(look, age)| look.1 = curve.at(age, f32::lerp).unwrap_or(1.0));
        self.largest_growth = self.looks.iter().fold(0.0, |most, look| look.1.abs().max(most));
        self
    }

    /// Tints a particle by a curve: pairs of an age from 0 to 1 and a colour.
    #[must_use]
    pub fn with_color_over_life(mut self, curve: impl IntoIterator<Item = (f32, Color)>) -> Self {
        self.design.colors = curve.into_iter().collect();
        let curve = Keyframes::new(self.design.colors.iter().copied());
        self.looks
            .iter_mut()
            .zip(ages())
            .for_each(|(look, age)| look.0 = Stamp::new(curve.color_at(age)));
        self
    }

    /// Has particles stay behind in the world as it moves. Otherwise they move with it. Hiding it, or
    /// scaling it to 0, still hides them.
    #[must_use]
    pub fn in_world_space(self) -> Self {
        Self { is_in_world: true, ..self }
    }

    /// Gives it the same particles in every run, whatever the stage's seed.
    #[must_use]
    pub fn with_seed(mut self, seed: u64) -> Self {
        (self.design.seed, self.random) = (Some(seed), Some(Random::new(seed)));
        self
    }

    /// Sets how the image is sampled.
    #[must_use]
    pub fn with_filter(self, filter: Filter) -> Self {
        Self { filter, ..self }
    }

    /// Has it remove itself once its rate is 0 and its last particle has died.
    #[must_use]
    pub fn removed_when_done(self) -> Self {
        Self { is_removed_when_done: true, ..self }
    }
}

macro_rules! ranges {
    ($($(#[$doc:meta])* $method:ident $field:ident)*) => {
        /// # What a particle picks
        impl ParticleEmitter {$(
            $(#[$doc])*
            #[must_use]
            pub fn $method(mut self, range: Range<f32>) -> Self {
                self.spawner.$field = range;
                self
            }
        )*}
    };
}

ranges! {
    /// Sets how many seconds it lives.
    with_lifetime lifetime
    /// Sets how fast it sets out.
    with_speed speed
    /// Sets the angle at which it sets out, clockwise from the emitter's right. At first that is any.
    with_direction direction
    /// Sets what the image's size is multiplied by.
    with_size size
    /// Sets its first rotation.
    with_angle rotation
    /// Sets how many radians it turns in a second.
    with_spin spin
}

/// # While it runs
impl ParticleEmitter {
    /// How many particles it gives off in a second.
    pub fn rate(&self) -> f32 {
        self.rate
    }

    /// Sets the rate. At 0, those that are alive live out their time.
    pub fn set_rate(&mut self, per_second: f32) {
        self.rate = if per_second > 0.0 { per_second.min(1e9) } else { 0.0 };
    }

    /// Gives off so many at once, in its next update.
    pub fn burst(&mut self, count: u32) {
        self.burst = self.burst.saturating_add(count);
    }

    /// Keeps it from leaving a trail along its next move, as a teleport needs.
    pub fn break_trail(&mut self) {
        self.last_placement = None;
    }

    /// Ends all its particles at once.
    pub fn clear(&mut self) {
        self.pool.particles.clear();
    }

    /// How many are alive.
    pub fn count(&self) -> usize {
        self.pool.particles.len()
    }

    /// Where each is, oldest first, in the space that they live in.
    pub fn positions(&self) -> impl Iterator<Item = Vec2> {
        self.pool.particles.iter().map(|particle| particle.position)
    }

    /// Each is born at its own moment of the frame, and where the emitter was then.
    fn emit(&mut self, dt: f32, placement: Affine2, random: &mut Random) {
        let came = placement.translation
            - self.last_placement.replace(placement).unwrap_or(placement).translation;
        self.owed += f64::from(self.rate) * f64::from(dt);
        let due = (self.owed + 1e-4).floor();
        self.owed -= due;
        let room = MAX_PARTICLES - self.count();
        let burst = std::iter::repeat_n((dt, 0.0), mem::take(&mut self.burst) as usize);
        let ages = (0..room.min(due as usize))
            .rev()
            .map(|later| ((self.owed + later as f64) / f64::from(self.rate)).max(0.0) as f32);
        for (age, lag) in
            burst.chain(ages.map(|age| (age, if age < dt { age / dt } else { 1.0 }))).take(room)
        {
            let then = Affine2::from_translation(-came * lag) * placement;
            self.pool.add(self.spawner.bear(then, random), age);
        }
    }

    fn particle_bounds(&self) -> Rect {
        self.pool.bounds(self.largest_growth * self.image.size().length() / 2.0)
    }

    fn draw(&self, canvas: &mut Canvas) {
        let stamps = self.pool.particles.iter().map(|particle| {
            let (stamp, growth) = self.looks[usize::from((particle.age * AGES as f32) as u8)];
            stamp.placed(particle.position, heading(particle.rotation) * (particle.size * growth))
        });
        canvas.stamps(&self.image, self.filter, stamps);
    }
}

fn ages() -> [f32; AGES] {
    array::from_fn(|age| age as f32 / (AGES - 1) as f32)
}

#[entity(extends(sprite: Sprite), implements(Renderable))]
impl Entity for ParticleEmitter {
    #[always]
    fn update(&mut self, cx: &mut Context) -> Activity {
        let placement =
            self.is_in_world.then(|| cx.world_transform(cx.me())).flatten().unwrap_or_default();
        let mut random = self.random.take().unwrap_or_else(|| Random::new(cx.random().bits()));
        self.pool.advance(cx.dt());
        self.emit(cx.dt(), placement, &mut random);
        self.random = Some(random);
        if self.rate > 0.0 || self.count() > 0 {
            return Activity::Awake;
        }
        self.last_placement = None;
        if self.is_removed_when_done {
            cx.remove(cx.me());
        }
        Activity::Asleep
    }
}

#[inherit]
impl Renderable for ParticleEmitter {
    fn render(&self, canvas: &mut Canvas) {
        if !self.is_in_world {
            return self.draw(canvas);
        }
        canvas.in_world(|canvas| {
            if canvas.visible_rect().overlaps(self.particle_bounds()) {
                self.draw(canvas);
            }
        });
    }

    /// Where the world's lie in its own space is not known until all has moved.
    fn bounds(&self) -> Rect {
        if self.is_in_world && self.count() > 0 { Rect::EVERYTHING } else { self.particle_bounds() }
    }
}

impl fmt::Debug for ParticleEmitter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "ParticleEmitter({} of {:?})", self.count(), self.image)
    }
}
