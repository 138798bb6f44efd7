use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::color::Color;
use crate::draw::Effect;
use crate::random::Random;
use crate::scene::{Clock, Context, Coverage, Value};

/// Its position, zoom and rotation.
type CameraPlace = (Vec2, f32, f32);

/// What the scene has besides objects. Values can hold what JSON lacks.
#[derive(Serialize, Deserialize)]
pub(super) struct View {
    pub clock: [f64; 4],
    random: Random,
    camera: Value,
    background: Color,
    /// Those of the world and of the backdrop, unless they have a shader.
    effects: [Value; 2],
}

impl View {
    pub fn of(cx: &mut Context) -> Self {
        let camera = *cx.camera();
        Self {
            clock: cx.clock().reading(),
            random: cx.random().clone(),
            camera: Value::Tuple(vec![
                Value::Vec2(camera.position),
                Value::F32(camera.zoom),
                Value::F32(camera.rotation),
            ]),
            background: cx.background(),
            effects: cx.screen_effects().map(|effects| Value::write(effects).unwrap_or_default()),
        }
    }

    fn read(&self) -> Option<(CameraPlace, [Option<Vec<Effect>>; 2])> {
        Some((
            self.camera.read().ok()?,
            [self.effects[0].read().ok()?, self.effects[1].read().ok()?],
        ))
    }

    pub fn is_sound(&self) -> bool {
        Clock::is_reading(self.clock) && self.read().is_some()
    }

    /// All but the clock.
    pub fn apply(&self, cx: &mut Context) {
        let Some((place, effects)) = self.read() else { return };
        let camera = cx.camera_mut();
        (camera.position, camera.zoom, camera.rotation) = place;
        cx.set_background(self.background);
        *cx.random() = self.random.clone();
        for (coverage, effects) in [Coverage::World, Coverage::Backdrop].into_iter().zip(effects) {
            effects.into_iter().for_each(|effects| cx.set_screen_effects(coverage, &effects));
        }
    }
}
