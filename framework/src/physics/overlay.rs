use glam::Vec2;
use rapier2d::prelude as rapier;

use super::Physics;
use crate::color::Color;
use crate::draw::Canvas;
use crate::geometry::{Rect, invert};
use crate::scene::{Activity, Context, Entity, Renderable};
use crate::sprite::Sprite;
use crate::{entity, inherit};

const AWAKE: Color = Color::hex(0xff5ca8);
const ASLEEP: Color = Color::hex(0x8f9bbd);
const KINEMATIC: Color = Color::hex(0x4cc9ff);
const FIXED: Color = Color::hex(0x5cff8a);
const SENSOR: Color = Color::hex(0xffe14c);
const JOINT: Color = Color::WHITE;
const SIDES_OF_CIRCLE: u32 = 24;
const LINE_PIXELS: f32 = 1.5;

/// An entity that draws the outlines of the scene's [`Physics`] over the world, as of the last step. It
/// needs the feature `physics`.
///
/// Dynamic bodies are pink, or grey while asleep. Kinematic ones are blue, sensors yellow and joints
/// white. Fixed bodies, and the solid colliders that are near a body, are green.
///
/// ```
/// # use footlight::{PhysicsOverlay, prelude::*};
/// # let mut scene = Scene::new();
/// scene.add(PhysicsOverlay::new());
/// ```
#[derive(Debug, Default)]
pub struct PhysicsOverlay {
    sprite: Sprite,
    lines: Vec<([Vec2; 2], Color)>,
}

impl PhysicsOverlay {
    /// One that puts itself above its siblings.
    pub fn new() -> Self {
        Self::default()
    }

    fn trace(&mut self, world: &rapier::PhysicsWorld) {
        for (_, collider) in world.all_colliders() {
            let color = match collider.parent().map(|body| &world.bodies[body]) {
                _ if collider.is_sensor() => SENSOR,
                Some(body) if body.is_kinematic() => KINEMATIC,
                Some(body) if body.is_dynamic() && body.is_sleeping() => ASLEEP,
                Some(body) if body.is_dynamic() => AWAKE,
                _ => FIXED,
            };
            let corners = outline(collider.shape());
            let edges = corners.iter().zip(corners.iter().cycle().skip(1));
            self.lines
                .extend(edges.map(|(a, b)| ([a, b].map(|end| collider.position() * *end), color)));
        }
        for (_, joint) in world.impulse_joints() {
            let (a, b) =
                (world.bodies[joint.body1()].position(), world.bodies[joint.body2()].position());
            let ends = [a * joint.data.local_anchor1(), b * joint.data.local_anchor2()];
            self.lines.extend([([a.translation, ends[0]], JOINT), (ends, JOINT)]);
        }
    }
}

fn outline(shape: &dyn rapier::Shape) -> Vec<Vec2> {
    match shape.as_typed_shape() {
        rapier::TypedShape::Ball(ball) => {
            // With a spoke, to show it turning.
            let mut corners = ball.to_polyline(SIDES_OF_CIRCLE);
            corners.extend([corners[0], Vec2::ZERO]);
            corners
        }
        rapier::TypedShape::Capsule(capsule) => capsule.to_polyline(SIDES_OF_CIRCLE / 2),
        rapier::TypedShape::Cuboid(cuboid) => cuboid.to_polyline(),
        rapier::TypedShape::ConvexPolygon(polygon) => polygon.points().into(),
        _ => Vec::new(),
    }
}

#[entity(extends(sprite: Sprite), implements(Renderable))]
impl Entity for PhysicsOverlay {
    fn on_attach(&mut self, cx: &mut Context) {
        cx.set_z(cx.me(), i32::MAX);
    }

    #[always]
    fn update(&mut self, cx: &mut Context) -> Activity {
        self.lines.clear();
        if !self.is_visible() {
            return Activity::Asleep;
        }
        if let Some(physics) = cx.service::<Physics>() {
            self.trace(&physics.simulation().world);
        }
        let to_local = cx.world_transform(cx.me()).and_then(invert).unwrap_or_default();
        self.lines
            .iter_mut()
            .flat_map(|(ends, _)| ends)
            .for_each(|end| *end = to_local.transform_point2(*end));
        Activity::Awake
    }
}

#[inherit]
impl Renderable for PhysicsOverlay {
    fn render(&self, canvas: &mut Canvas) {
        let (width, visible) = (LINE_PIXELS / canvas.pixel_scale(), canvas.visible_rect());
        for &([from, to], color) in &self.lines {
            if Rect::from_corners(from, to).grown(width).overlaps(visible) {
                canvas.line(from, to, width, color);
            }
        }
    }

    fn bounds(&self) -> Rect {
        Rect::centered(Vec2::ZERO, Vec2::splat(2.0 * super::member::MAX_DISTANCE))
    }
}

#[cfg(feature = "prefab")]
mod kind {
    use super::*;
    use crate::inspect::{Inspect, KindBuilder};

    impl Inspect for PhysicsOverlay {
        fn kind() -> KindBuilder<Self> {
            KindBuilder::new(|_| Ok(Self::new())).entity()
        }
    }
}
