use footlight::prelude::*;
use footlight::{AreaEntered, Inspect, World};

const DAY: Color = Color::WHITE;
const NIGHT: Color = Color::hex(0x3a3c70);
const FIRELIGHT: Color = Color::hex(0xfff0d2);
/// The hours at which the light begins to come or go, and how many it takes.
const SUNRISE: f32 = 5.0;
const SUNSET: f32 = 16.0;
const TWILIGHT: f32 = 2.5;

/// The behaviour of pushing the dusk back.
pub trait LightSource: Transformable {
    /// How far its light reaches.
    fn light_radius(&self) -> f32;
}

/// A component that makes a light of an entity from a prefab.
#[derive(Inspect)]
pub struct Light {
    radius: f32,
}

impl Component for Light {}

/// The light of the hour, with a pool around each [`LightSource`] and [`Light`]. It is drawn as one
/// picture, which all beneath is multiplied by.
#[derive(Inspect)]
#[inspect(new = Self::new())]
pub struct Dusk {
    #[inspect(base)]
    sprite: Sprite,
    #[inspect(skip)]
    pool: Image,
    /// From the property `darkness` of an area's map, which then does not follow the clock.
    #[inspect(state)]
    indoors: Option<f32>,
    #[inspect(state)]
    darkness: f32,
    /// Centres and radii.
    #[inspect(state)]
    lights: Vec<(Vec2, f32)>,
}

impl Dusk {
    pub fn new() -> Self {
        let pool = Image::from_fn(64, 64, |x, y| {
            let outwards = (vec2(x as f32, y as f32) - 31.5).length() / 32.0;
            FIRELIGHT.with_alpha(Easing::SineInOut.apply(1.0 - outwards))
        });
        let sprite =
            Sprite::new().with_effect(Effect::flatten()).with_blend_mode(BlendMode::Multiply);
        Self { sprite, pool, indoors: None, darkness: 0.0, lights: Vec::new() }
    }

    fn look_around(&mut self, cx: &Context) {
        let hour = cx.shared::<World>().time().hours();
        let since = |start: f32| ((hour - start) / TWILIGHT).clamp(0.0, 1.0);
        self.darkness = self.indoors.unwrap_or(1.0 - since(SUNRISE) + since(SUNSET));

        self.lights.clear();
        self.lights.extend(
            cx.all::<dyn LightSource>().map(|(_, light)| (light.position(), light.light_radius())),
        );
        let light_of =
            |entity| Some((cx.world_position(entity)?, cx.component::<Light>(entity)?.radius));
        self.lights.extend(cx.all_with::<Light>().filter_map(light_of));
    }
}

#[entity(extends(sprite: Sprite), implements(Renderable))]
impl Entity for Dusk {
    fn on_attach(&mut self, cx: &mut Context) {
        self.listen(cx, 0, |dusk, AreaEntered { map, .. }, cx| {
            dusk.indoors = map.properties().get("darkness").ok();
            dusk.look_around(cx);
        });
    }

    fn update(&mut self, cx: &mut Context) -> Activity {
        self.look_around(cx);
        Activity::Awake
    }
}

#[inherit]
impl Renderable for Dusk {
    fn render(&self, canvas: &mut Canvas) {
        let visible = canvas.visible_rect();
        canvas.rect(visible, DAY.lerp(NIGHT, self.darkness));
        // Firelight is yellower than day, and would darken it.
        canvas.with_tint(DAY.with_alpha((3.0 * self.darkness).min(1.0)), |canvas| {
            for &(center, radius) in &self.lights {
                canvas.image(&self.pool, Rect::centered(center, Vec2::splat(2.0 * radius)));
            }
        });
    }

    fn bounds(&self) -> Rect {
        Rect::EVERYTHING
    }
}
