//! The fields of the steering movers.

use glam::Vec2;

use super::{Arrive, Flee, FollowPath, Seek, Separate, Target, Wander};
use crate::inspect::{Inspect, KindBuilder, fields};
use crate::random::Random;

impl Inspect for Seek {
    fn kind() -> KindBuilder<Self> {
        let kind = KindBuilder::new(|arguments| {
            Ok(Self::new(arguments.take::<Target>("target")?, arguments.take("speed")?))
        });
        fields!(kind, |seek| {
            /// Where to: `Point(x, y)` or `Entity("name")`.
            param target: Target => seek.target;
            /// How fast.
            param speed: f32 => seek.speed;
        })
        .mover()
    }
}

impl Inspect for Flee {
    fn kind() -> KindBuilder<Self> {
        let kind = KindBuilder::new(|arguments| {
            Ok(Self::new(
                arguments.take::<Target>("target")?,
                arguments.take("speed")?,
                arguments.take("radius")?,
            ))
        });
        fields!(kind, |flee| {
            /// From what: `Point(x, y)` or `Entity("name")`.
            param target: Target => flee.target;
            /// How fast.
            param speed: f32 => flee.speed;
            /// How far away is safe.
            param radius: f32 => flee.radius;
        })
        .mover()
    }
}

impl Inspect for Arrive {
    fn kind() -> KindBuilder<Self> {
        let kind = KindBuilder::new(|arguments| {
            Ok(Self::new(arguments.take::<Target>("target")?, arguments.take("speed")?))
        });
        fields!(kind, |arrive| {
            /// Where to: `Point(x, y)` or `Entity("name")`.
            param target: Target => arrive.target;
            /// How fast, at most.
            param speed: f32 => arrive.speed;
        })
        .mover()
    }
}

impl Inspect for Wander {
    fn kind() -> KindBuilder<Self> {
        fields!(KindBuilder::new(|arguments| arguments.take("speed").map(Self::new)), |wander| {
            /// How fast.
            param speed: f32 => wander.speed;
            /// The most that it turns, in radians a second.
            param turn_rate: f32 = Self::new(0.0).turn_rate => wander.turn_rate;
            /// How it is turning, from -1 to 1.
            state turn: f32 = 0.0 => wander.turn;
            /// Its own source of random numbers.
            state random: Option<Random> => wander.random;
        })
        .mover()
    }
}

impl Inspect for FollowPath {
    fn kind() -> KindBuilder<Self> {
        let kind = KindBuilder::new(|arguments| {
            Ok(Self {
                is_relative: true,
                ..Self::new(arguments.take::<Vec<Vec2>>("points")?, arguments.take("speed")?)
            })
        });
        fields!(kind, |path| {
            /// The points to pass, from where the entity starts.
            param points: Vec<Vec2> => path.points;
            /// How fast.
            param[positive()] speed: f32 => path.speed;
            /// Whether it goes on from the last point to the first.
            param looping: bool = false => path.is_looping;
            /// If false, the points are in the parent's space.
            param relative: bool = true => path.is_relative;
            /// Where the entity started.
            state origin: Option<Vec2> => path.origin;
            /// The point that it is going to.
            state next: usize = 0 => path.next;
        })
        .check(|path| {
            path.next = path.next.min(path.points.len());
            path.origin.take_if(|_| !path.is_relative);
            Ok(())
        })
        .mover()
    }
}

impl FollowPath {
    /// Tells one from a file where its entity starts.
    pub(crate) fn start_at(&mut self, position: Vec2) {
        self.origin = self.origin.or(self.is_relative.then_some(position));
    }
}

impl Inspect for Separate {
    fn kind() -> KindBuilder<Self> {
        fields!(KindBuilder::new(|arguments| Ok(Self::new(arguments.take("radius")?, arguments.take("speed")?))), |separate| {
            /// How far it wants others to be.
            param[positive()] radius: f32 => separate.radius;
            /// How fast it leaves one that is right on top of it.
            param speed: f32 => separate.speed;
            /// The layers that it keeps away from.
            param mask: u32 = u32::MAX => separate.mask;
        })
        .mover()
    }
}
