//! Hooks that run again on a restore, and do not do just what they did.

use footlight::prelude::*;
use footlight::{FollowCamera, Inspect, Saves};

use crate::kinds::*;
use crate::snapshots::*;
use crate::support::*;

/// It has a star for each level, and a timer from the second.
#[derive(Inspect)]
#[inspect(new = Self { sprite: Sprite::new(), level: 1, bar: None })]
struct Keep {
    #[inspect(base)]
    sprite: Sprite,
    level: u32,
    #[inspect(state)]
    bar: Option<Handle<TextSprite>>,
}

#[entity(extends(sprite: Sprite))]
impl Entity for Keep {
    fn on_attach(&mut self, cx: &mut Context) {
        (0..self.level).for_each(|_| _ = cx.add_to(cx.me(), TextSprite::new("*")));
        let bar = *self.bar.insert(cx.add_to(cx.me(), TextSprite::new("hp")));
        cx.set_name(bar, "bar");
        if self.level > 1 {
            cx.after(900.0, |_| {});
        }
        cx.every(0.25, move |cx| cx[bar].move_by(Vec2::X));
        cx.add_service(FollowCamera::new(cx.me()));
    }
}

#[test]
fn a_hook_that_adds_more_or_less_than_before_keeps_its_handles_and_times() {
    for (first, later) in [(1, 3), (1, 0), (1, 1)] {
        let (factory, saves) = (factory().with_kind::<Keep>("Keep"), Saves::in_memory());
        let mut game = game_with(&factory, &saves, |_| {});
        let keep =
            game.with_context(|cx| cx.add(Keep { sprite: Sprite::new(), level: first, bar: None }));
        game.advance(0.6);
        game.with_context(|cx| {
            cx[keep].level = later;
            (first..later).for_each(|_| _ = cx.add_to(keep, TextSprite::new("*")));
        });
        save(&mut game).unwrap();
        let texts = game.scene().count::<TextSprite>();

        for mut game in [game, game_with(&factory, &saves, |_| {})] {
            restore(&mut game).unwrap();
            game.advance(0.2);
            let scene = game.scene();
            let bar = scene.all::<Keep>().next().unwrap().1.bar.unwrap();
            assert_eq!((scene[bar].text(), scene[bar].position().x), ("hp", 3.0), "{later}");
            assert_eq!((scene.named("bar"), scene.count::<TextSprite>()), (Some(bar.id()), texts));
            assert_eq!(game.with_context(|cx| cx.take_error()), None);
        }
    }
}

#[derive(Inspect)]
struct Twitch;

impl Component for Twitch {
    fn on_attach(&mut self, _: &mut dyn Entity, cx: &mut Context) {
        let seconds = cx.random().range(0.1..0.9);
        cx.every(seconds, |cx| {
            let me = cx.me();
            cx[me].expect::<dyn Transformable>().move_by(Vec2::X);
        });
        cx.after(f32::INFINITY, |_| {});
    }
}

#[test]
fn a_timer_keeps_an_interval_that_was_chosen_at_random() {
    assert_plays_on(
        &factory().with_kind::<Twitch>("Twitch"),
        30,
        |_, _| {},
        |factory, cx| {
            spawn_text(factory, "Sprite(components: [Twitch])", cx);
        },
    );
}

#[derive(Inspect)]
struct Brood;

impl Component for Brood {
    fn on_attach(&mut self, _: &mut dyn Entity, cx: &mut Context) {
        for _ in 0..if cx.is_restoring() { 2 } else { 5 } {
            let chick = cx.add_to(cx.me(), TextSprite::new("o"));
            cx.set_name(chick, "chick");
        }
    }
}

#[test]
fn what_a_hook_does_not_add_again_is_made_from_its_data() {
    assert_plays_on(
        &factory().with_kind::<Brood>("Brood"),
        1,
        |_, _| {},
        |factory, cx| {
            spawn_text(factory, "Sprite(components: [Brood])", cx);
        },
    );
}

#[test]
fn a_tapped_button_can_save_and_restore() {
    let mut game = game_with(&factory(), &Saves::in_memory(), |cx| {
        let menu = cx.add_to(cx.hud(), Layout::column().at(Vec2::splat(50.0)));
        cx.add_to(
            menu,
            Button::new("Save", |_, cx| factory().save(cx, SLOT, |saved, _| saved.unwrap())),
        );
        cx.add_to(
            menu,
            Button::new("Load", |_, cx| {
                factory().restore(cx, SLOT, |found, _| assert!(found.unwrap()))
            }),
        );
    });
    game.resize(400, 400);
    game.tap_text("Save");
    game.with_context(|cx| cx.add(ShapeSprite::circle(1.0)));
    game.tap_text("Load");
    assert_eq!(game.scene().count::<ShapeSprite>(), 0);
}

/// Saves one menu and restores over another. Returns each button's label, with what a click on it logs.
fn menu_after_update(old: &'static [&str], new: &'static [&str], are_named: bool) -> Vec<String> {
    let (saves, log) = (Saves::in_memory(), Log::default());
    let start = |labels: &'static [&str]| {
        let log = log.clone();
        game_with(&factory(), &saves, move |cx| {
            for &label in labels {
                let log = log.clone();
                let button = cx.add_to(
                    cx.hud(),
                    Button::new(label, move |own, _| log.note(format!("{} {label}", own.text()))),
                );
                cx.set_name(button, if are_named { label } else { "" });
            }
        })
    };
    save(&mut start(old)).unwrap();
    let mut game = start(new);
    restore(&mut game).unwrap();
    let buttons = Vec::from_iter(game.scene().handles::<Button>());
    Vec::from_iter(buttons.into_iter().map(|button| {
        game.with_context(|cx| cx.focus(button));
        game.advance(0.1);
        game.press(Key::Enter);
        log.take()
    }))
}

#[test]
fn a_button_keeps_its_own_closure_through_an_update() {
    assert_eq!(
        menu_after_update(&["Save"], &["Erase", "Save"], false),
        ["Erase Erase", "Save Save"]
    );
    assert_eq!(
        menu_after_update(&["Save", "Erase"], &["Erase", "Save"], true),
        ["Save Save", "Erase Erase"]
    );
}

#[test]
fn a_menu_from_a_prefab_follows_its_edit_in_order_and_is_not_doubled() {
    for name in ["", "name: \"{}\","] {
        let saves = Saves::in_memory();
        let start = |labels: &[&str]| {
            let buttons = labels
                .iter()
                .map(|label| format!("Button({} text: {label:?}),", name.replace("{}", label)));
            let factory = factory_with(&[(
                "menu.ron",
                &format!("Layout(children: [{}])", String::from_iter(buttons)),
            )]);
            let menu = factory.load("menu.ron").unwrap();
            game_with(&factory, &saves, move |cx| _ = cx.spawn(&menu, cx.hud(), Vec2::ZERO))
        };
        save(&mut start(&["Play", "Quit"])).unwrap();
        for labels in [
            &["Play", "Quit", "Help"][..],
            &["Play", "Options", "Quit"],
            &["Quit", "Play"],
            &["Quit"],
        ] {
            let mut game = start(labels);
            restore(&mut game).unwrap();
            let scene = game.scene();
            let children = scene.children(scene.handles::<Layout>().next().unwrap());
            assert_eq!(
                Vec::from_iter(children.map(|child| scene[child.cast::<Button>()].text())),
                labels
            );
        }
    }
}
