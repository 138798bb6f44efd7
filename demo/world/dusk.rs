use footlight::prelude::*;
use footlight::{AmbientLight, AreaEntered, Inspect, Light, World};

const NIGHT: Color = Color::hex(0x3a3c70);
/// With the night's blue, it makes a warm white.
const FIRELIGHT: Color = Color::hex(0xd8b468);
/// The hours at which the light begins to come or go, and how many it takes.
const SUNRISE: f32 = 5.0;
const SUNSET: f32 = 16.0;
const TWILIGHT: f32 = 2.5;

/// Walls, trees and crates cast its shadows.
pub fn firelight(radius: f32) -> Light {
    Light::point(radius).with_tint(FIRELIGHT)
}

/// The light of the hour.
#[derive(Inspect)]
#[inspect(new = Self::new())]
pub struct Dusk {
    #[inspect(base)]
    ambient: AmbientLight,
    /// From the property `darkness` of an area's map, which then does not follow the clock.
    #[inspect(state)]
    indoors: Option<f32>,
}

impl Dusk {
    pub fn new() -> Self {
        Self { ambient: AmbientLight::new(NIGHT).with_softness(3.0), indoors: None }
    }

    fn follow_the_clock(&mut self, cx: &Context) {
        let hour = cx.shared::<World>().time().hours();
        let since = |start: f32| ((hour - start) / TWILIGHT).clamp(0.0, 1.0);
        let darkness = self.indoors.unwrap_or(1.0 - since(SUNRISE) + since(SUNSET));
        self.set_alpha(darkness);
    }
}

#[entity(extends(ambient: AmbientLight))]
impl Entity for Dusk {
    fn on_attach(&mut self, cx: &mut Context) {
        self.ambient.on_attach(cx);
        // So that what is added later, such as the guide and speech, stays bright.
        cx.set_z(cx.me(), 0);
        self.listen(cx, 0, |dusk, AreaEntered { map, .. }, cx| {
            dusk.indoors = map.properties().get("darkness").ok();
            dusk.follow_the_clock(cx);
        });
    }

    fn update(&mut self, cx: &mut Context) -> Activity {
        self.follow_the_clock(cx);
        Activity::Awake
    }
}
