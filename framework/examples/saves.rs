//! A garden that is still there on the next run, and a save type in its second version.

use footlight::prelude::*;
use footlight::{OldSave, Save};
use serde::{Deserialize, Serialize};

const SLOT: &str = "garden";

/// What the first version of the game saved.
#[derive(Serialize, Deserialize)]
struct FirstGarden {
    flowers: Vec<[f32; 2]>,
}

impl Save for FirstGarden {}

#[derive(Default, Serialize, Deserialize)]
struct Garden {
    visits: u32,
    /// Each with its hue.
    flowers: Vec<([f32; 2], f32)>,
}

impl Save for Garden {
    const VERSION: u32 = 2;

    fn migrate(old: &OldSave) -> footlight::Result<Self> {
        let FirstGarden { flowers } = old.read()?;
        Ok(Self { visits: 1, flowers: flowers.into_iter().map(|place| (place, 0.0)).collect() })
    }
}

fn show_flower((place, hue): ([f32; 2], f32), cx: &mut Context) {
    let color = Color::hex(0xff6b97).lerp(Color::hex(0xffe066), hue);
    cx.add(TextSprite::new("✿").with_font_size(64.0).with_color(color).at(place.into()));
}

struct Gardener(Garden);

impl Gardener {
    fn save(&self, cx: &mut Context) {
        if let Err(error) = cx.saves().save(SLOT, &self.0) {
            cx.add(TextSprite::new(error.to_string()).with_font_size(14.0).at(vec2(480.0, 520.0)));
        }
    }
}

#[entity(implements(Touchable))]
impl Entity for Gardener {
    fn on_attach(&mut self, cx: &mut Context) {
        self.0.visits += 1;
        self.0.flowers.iter().for_each(|flower| show_flower(*flower, cx));
        let greeting = TextSprite::new(format!("Visit {}", self.0.visits)).with_font_size(48.0);
        cx.add_to(cx.hud(), greeting.at(vec2(480.0, 50.0)));
        self.save(cx);
    }
}

impl Touchable for Gardener {
    fn on_touch(&mut self, touch: &Touch, cx: &mut Context) -> Propagation {
        if touch.is_tap() {
            let flower = (touch.world_position().into(), cx.random().range(0.0..1.0));
            show_flower(flower, cx);
            self.0.flowers.push(flower);
            self.save(cx);
        }
        Propagation::Stop
    }

    fn hit_shape(&self) -> HitShape {
        HitShape::Everywhere
    }
}

fn enter(cx: &mut Context) {
    cx.set_background(Color::hex(0x1f3d2b));
    let saved = cx.saves().load(SLOT).inspect_err(|error| log::warn!("{error}"));
    cx.add(Gardener(saved.ok().flatten().unwrap_or_default()));
    let help = TextSprite::new("Tap to plant a flower. Then close the window and run it again.");
    cx.add_to(cx.hud(), help.at(vec2(480.0, 100.0)));
}

fn main() -> footlight::Result<()> {
    App::new("Saves", enter).with_id("footlight-saves-example").run_with(Flags::from_args())
}
