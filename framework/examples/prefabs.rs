//! Entities from RON files, one of which extends the other. It needs the feature `prefab`.

use footlight::prelude::*;
use footlight::{Assets, Factory};

const FISH: &str = r##"
MovingGroup(
    components: [
        Motion(bounds: Wrap(-40, 80, 1040, 400), rotates_with_heading: true),
        Wander(speed: 90),
    ],
    children: [TextSprite(name: "body", text: "><>", font_size: 32, color: "#8fd3ff")],
)"##;

const PUFFER: &str = r##"
(
    extends: "fish.ron",
    components: [Wander(speed: 40), Repeater(signal: "puff", seconds: 0.5), Puff(size: 1.6)],
    children: [(name: "body", text: "><(°>", color: "#ffb347")],
)"##;

/// A game's own kind. Its fields are its parameters.
#[derive(Clone, serde::Deserialize)]
struct Puff {
    size: f32,
}

impl Component for Puff {
    fn on_attach(&mut self, _: &mut dyn Entity, cx: &mut Context) {
        self.listen(cx, 0, |puff, signal: &mut Signal, owner, _| {
            let fish = owner.expect::<dyn Transformable>();
            if signal.name() == "puff" {
                fish.set_scale(Vec2::splat(if fish.scale() == Vec2::ONE {
                    puff.size
                } else {
                    1.0
                }));
            }
        });
    }
}

fn main() -> footlight::Result<()> {
    // A game would keep the files under assets/, and pass `res::all()`.
    let assets = Assets::from_files([("fish.ron", FISH), ("puffer.ron", PUFFER)]);
    let factory = Factory::new(assets).with_component("Puff", |puff: Puff| puff);
    let kinds = [factory.load("fish.ron")?, factory.load("puffer.ron")?];

    let enter = move |cx: &mut Context| {
        cx.set_background(Color::hex(0x1d2340));
        cx.add(TextSprite::new("Two prefabs, six times each").at(vec2(480.0, 40.0)));
        for prefab in kinds.iter().cycle().take(12) {
            let place = cx.random().point_in(Rect::new(80.0, 120.0, 800.0, 300.0));
            cx.spawn(prefab, cx.root(), place);
        }
    };
    App::new("Prefabs", enter).run_with(Flags::from_args())
}
