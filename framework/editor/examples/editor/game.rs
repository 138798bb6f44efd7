//! The game, which knows nothing of the editor.

use footlight::prelude::*;
use footlight::{Assets, Factory, Inspect, TiledMap};

/// Walks by the arrows.
#[derive(Inspect)]
struct Hero {
    #[inspect(base)]
    body: MovingEntity<ImageSprite>,
    /// How fast it walks, in units a second.
    #[inspect(range = 0.0..=400.0)]
    speed: f32,
}

#[entity(extends(body: MovingEntity<ImageSprite>))]
impl Entity for Hero {
    fn fixed_update(&mut self, cx: &mut Context) -> Activity {
        let velocity = cx.controls().direction("walk") * self.speed;
        self.motion_mut().steer(velocity);
        self.body.fixed_update(cx);
        Activity::Awake
    }
}

/// Its owner is picked up by the hero.
#[derive(Inspect)]
struct Treasure;

impl Component for Treasure {
    fn on_collision(&mut self, collision: &Collision, _: &mut dyn Entity, cx: &mut Context) {
        if cx.is_a::<Hero>(collision.other) {
            cx.remove(cx.me());
        }
    }
}

pub fn factory(assets: Assets) -> Factory {
    Factory::new(assets).with_kind::<Hero>("Hero").with_kind::<Treasure>("Treasure")
}

pub fn app(factory: Factory) -> App {
    let enter = move |cx: &mut Context| {
        let map: TiledMap =
            factory.assets().load("maps/cellar.tmx").expect("it is part of the game");
        cx.camera_mut().position = map.bounds().center();
        cx.spawn_map(map, cx.root(), &factory).expect("it is part of the game");
    };
    App::new("Editor", enter)
        .with_id("editor-example")
        .with_size(vec2(320.0, 192.0))
        .with_window_size(1280, 720)
        .with_controls(Controls::new().with_direction("walk", [Input::ARROWS]))
}
