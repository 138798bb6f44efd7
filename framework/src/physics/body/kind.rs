//! A body's fields.

use std::rc::Rc;

use glam::Vec2;

use super::{Body, BodyKind, Commands, MAX_AMOUNT, amount, outline_of};
use crate::gameplay::with_collisions;
use crate::geometry::Shape;
use crate::inspect::{Arguments, Inspect, KindBuilder, fields, needs_a_place};

const MAX_CORNERS: usize = 1_000;

impl Inspect for Body {
    fn kind() -> KindBuilder<Self> {
        let kind = fields!(KindBuilder::new(create), |body| {
            /// What moves it.
            param kind: BodyKind = BodyKind::Dynamic => body.settings.kind;
            /// Its shape, if it has one alone.
            param shape: Option<Shape> => body.shapes.first().filter(|_| body.shapes.len() == 1).cloned(),
                shape.into_iter().for_each(|shape| body.reshape(vec![shape]));
            /// Its shapes, if it has several.
            param shapes: Option<Vec<Shape>> => (body.shapes.len() != 1).then(|| body.shapes.to_vec()),
                shapes.into_iter().for_each(|shapes| body.reshape(shapes));
            /// Points around it, which can be concave. They are cut into shapes.
            param outline: Option<Vec<Vec2>> => None,
                outline.map_or(Ok(()), |points| pieces(&points).map(|shapes| body.reshape(shapes)));
            /// It is spread evenly over its shapes.
            param[positive()] mass: f32 = 1.0 => body.settings.mass, body.settings.mass = amount(mass).max(1.0 / MAX_AMOUNT);
            /// How it grips, from 0 for ice.
            param friction: f32 = 0.5 => body.settings.friction, body.settings.friction = amount(friction);
            /// The part of its speed that it rebounds with.
            param[usually(0.0..=1.0)] restitution: f32 = 0.0 => body.settings.restitution,
                body.settings.restitution = amount(restitution);
            /// How quickly it slows down.
            param damping: f32 = 0.0 => body.settings.damping, body.settings.damping = amount(damping);
            /// How quickly it stops turning.
            param spin_damping: f32 = 0.0 => body.settings.spin_damping, body.settings.spin_damping = amount(spin_damping);
            /// What the gravity that it feels is multiplied by.
            param gravity_scale: f32 = 1.0 => body.settings.gravity_scale,
                body.settings.gravity_scale = if gravity_scale.is_finite() { gravity_scale } else { 1.0 };
            /// The layers that it is on, one to a bit.
            param layers: u32 = 1 => body.settings.layers;
            /// The layers that it hears of and is stopped by.
            param mask: u32 = u32::MAX => body.settings.mask;
            /// In units a second.
            param velocity: Vec2 = Vec2::ZERO => body.velocity(), body.set_velocity(velocity);
            /// In radians a second, clockwise.
            param spin: f32 = 0.0 => body.spin(), body.set_spin(spin);
            /// Whether everything passes through it.
            param sensor: bool = false => body.settings.is_sensor;
            /// Whether the simulation leaves it unturned.
            param upright: bool = false => body.settings.is_upright;
            /// Whether its turning is followed too, so that it passes through nothing.
            param bullet: bool = false => body.settings.is_bullet;
            /// The forces and the teleport that wait for the next step.
            state commands: Option<Commands> => body.link.commands.get().filter(|given| *given != Commands::default()),
                body.link.commands.set(commands.or(Some(Commands::default())));
        });
        with_collisions(kind).fits(needs_a_place).restarts().component()
    }
}

fn pieces(outline: &[Vec2]) -> Result<Vec<Shape>, String> {
    if outline.len() > MAX_CORNERS {
        return Err("an `outline` can have at most 1,000 points".into());
    }
    Ok(Shape::pieces(outline))
}

fn create(arguments: &mut Arguments) -> Result<Body, String> {
    let listed: Option<Vec<Shape>> = arguments.take("shapes")?;
    let mut shapes = Vec::from_iter(arguments.take::<Option<Shape>>("shape")?);
    shapes.extend(pieces(&arguments.take::<Option<Vec<Vec2>>>("outline")?.unwrap_or_default())?);
    if shapes.is_empty() && listed.is_none() {
        return Err("it needs a `shape`, or an `outline` that has an area".into());
    }
    shapes.extend(listed.into_iter().flatten());
    Ok(Body::dynamic(shapes))
}

impl Body {
    fn reshape(&mut self, shapes: Vec<Shape>) {
        self.shapes = shapes.into();
        self.outline = outline_of(Rc::clone(&self.shapes));
    }
}
