use footlight::AreaEntered;
use footlight::prelude::*;

use crate::style::INK;

/// The side of the squares between whose corners the darkness is blended.
const CELL: f32 = 16.0;
/// Unless the area's map has the property `darkness`.
const USUAL_DARKNESS: f32 = 0.66;

/// The behaviour of pushing the dusk back.
pub trait LightSource: Transformable {
    /// How far its light reaches.
    fn light_radius(&self) -> f32;
}

/// A component that makes a light of an entity from a prefab.
#[derive(Clone, serde::Deserialize)]
pub struct Light {
    radius: f32,
}

impl Component for Light {}

/// Darkness over the whole screen, thinner around each [`LightSource`] and [`Light`].
pub struct Dusk {
    sprite: Sprite,
    darkness: f32,
    /// Centres and radii.
    lights: Vec<(Vec2, f32)>,
}

impl Dusk {
    pub fn new() -> Self {
        Self { sprite: Sprite::new(), darkness: USUAL_DARKNESS, lights: Vec::new() }
    }

    fn find_lights(&mut self, scene: &Scene) {
        self.lights.clear();
        self.lights.extend(
            scene.all::<dyn LightSource>().map(|(_, it)| (it.position(), it.light_radius())),
        );
        let light_of = |entity| {
            Some((scene.world_position(entity)?, scene.component::<Light>(entity)?.radius))
        };
        self.lights.extend(scene.all_with::<Light>().filter_map(light_of));
    }

    fn darkness_at(&self, point: Vec2) -> f32 {
        let shade = |&(center, radius): &(Vec2, f32)| {
            let t = (point.distance(center) / radius).min(1.0);
            t * t * (3.0 - 2.0 * t)
        };
        self.darkness * self.lights.iter().map(shade).product::<f32>()
    }
}

#[entity(extends(sprite: Sprite), implements(Renderable))]
impl Entity for Dusk {
    fn on_attach(&mut self, cx: &mut Context) {
        self.listen(cx, 0, |dusk, AreaEntered { map, .. }, cx| {
            dusk.darkness = map.properties().get("darkness").unwrap_or(USUAL_DARKNESS);
            dusk.find_lights(cx);
            Propagation::Continue
        });
    }

    fn update(&mut self, cx: &mut Context) -> Activity {
        self.find_lights(cx);
        Activity::Awake
    }
}

#[inherit]
impl Renderable for Dusk {
    fn render(&self, canvas: &mut Canvas) {
        let visible = canvas.visible_rect();
        let first = (visible.min / CELL).floor();
        let [columns, rows] = ((visible.max / CELL).ceil() - first + 1.0).as_uvec2().to_array();

        let vertices = (0..columns * rows).map(|index| {
            let point = (first + vec2((index % columns) as f32, (index / columns) as f32)) * CELL;
            Vertex::new(point, INK.with_alpha(self.darkness_at(point)))
        });
        let top_lefts = (0..columns * (rows - 1)).filter(|index| index % columns != columns - 1);
        let triangles = top_lefts
            .flat_map(|at| [[at, at + 1, at + columns], [at + 1, at + columns + 1, at + columns]]);
        canvas.mesh(&Mesh::new(vertices, triangles));
    }

    fn bounds(&self) -> Rect {
        Rect::EVERYTHING
    }
}
