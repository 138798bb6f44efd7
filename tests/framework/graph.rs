//! Handles, lookups, links and what passes down the tree.

use std::f32::consts::FRAC_PI_2;

use footlight::prelude::*;
use footlight::{LookupError, ReparentError};

use crate::support::*;

#[test]
fn a_stale_handle_never_finds_the_next_tenant_of_its_slot() {
    let mut scene = Scene::new();
    let old = scene.add(Sprite::new());
    assert!(scene.remove(old) && !scene.remove(old));
    let new = scene.add(Sprite::new());

    assert!(
        scene.get(old).is_none() && scene.get_mut(old.id()).is_none() && scene.get(new).is_some()
    );
    assert_eq!(scene.try_get(old).err(), Some(LookupError::Stale));
    scene.set_z(old, 5);
    scene.set_name(old, "ghost");
    assert_eq!((scene.z(new), scene.named("ghost"), scene.parent(old)), (Some(0), None, None));
    assert_panics("the `Sprite` #3 has been removed", || scene[old].position());
}

#[test]
fn a_handle_finds_nothing_in_another_screen() {
    let mut game = empty_game();
    let first = game.with_context(|cx| cx.add(Sprite::new()));
    game.with_context(|cx| cx.push_screen(|cx: &mut Context| _ = cx.add(Sprite::new())));
    assert!(game.scene().get(first).is_none());
}

#[test]
fn a_handle_of_another_type_finds_nothing() {
    let mut scene = Scene::new();
    let id = scene.add(Group::new()).id();
    assert!(scene.get(id.cast::<Sprite>()).is_some());
    assert_eq!(scene.try_get(id.cast::<TextSprite>()).err(), Some(LookupError::WrongType));
}

#[test]
fn lookups_go_by_type_and_name_in_the_scene_or_under_a_parent() {
    let mut scene = Scene::new();
    let [ann, bob] = [(); 2].map(|()| scene.add(Group::new()));
    let hats = [(ann, "felt"), (bob, "straw")].map(|(owner, kind)| {
        let hat = scene.add_to(owner, Plain(TextSprite::new(kind)));
        scene.set_name(hat, "hat");
        hat
    });

    assert_eq!(scene.find::<TextSprite>("hat").unwrap().text(), "felt");
    assert!(scene.find::<Group>("hat").is_none());
    assert_eq!(scene.child_named(bob, "hat"), Some(hats[1].id()));
    assert_eq!(scene.child_named(scene.root(), "hat"), None);
    assert_eq!(
        scene.children_of::<TextSprite>(bob).map(|(_, hat)| hat.text()).collect::<Vec<_>>(),
        ["straw"]
    );
    let sprites: Vec<_> = scene.all::<Sprite>().map(|(handle, _)| handle.id()).collect();
    assert_eq!(sprites, [ann.id(), hats[0].id(), bob.id(), hats[1].id()]);

    scene.clear_children(ann);
    assert_eq!((scene.children(ann).count(), scene.named("hat")), (0, Some(hats[1].id())));
    scene.set_name(hats[1], "");
    assert_eq!((scene.name(hats[1]), scene.named("hat")), (None, None));
}

#[test]
fn transforms_compose_through_a_node_that_has_none() {
    let mut scene = Scene::new();
    let top = scene
        .add(Group::new().at(vec2(10.0, 20.0)).with_rotation(FRAC_PI_2).with_scale(vec2(2.0, 3.0)));
    let middle = scene.add_to(top, Bare);
    let leaf = scene.add_to(middle, Sprite::new().at(vec2(1.0, 1.0)));
    // Scaled to (2, 3), turned clockwise to (-3, 2), then moved.
    assert_near(scene.world_position(leaf).unwrap(), vec2(7.0, 22.0));
}

#[test]
fn place_alpha_tint_and_visibility_pass_down() {
    let mut game = empty_game();
    let top = game.with_context(|cx| {
        let top = cx.add(Group::new().with_alpha(0.5).with_tint(Color::rgb(1.0, 0.4, 0.0)));
        let middle = cx.add_to(top, Bare);
        cx.add_to(middle, Painter::square(4.0, Color::WHITE).with_alpha(0.8));
        top
    });
    game.advance(0.1);
    game.with_context(|cx| cx[top].set_position(vec2(50.0, 50.0)));
    assert_eq!(color_at(&mut game, 50, 50).to_bytes(), Color::rgb(0.4, 0.16, 0.0).to_bytes());
    game.with_context(|cx| cx[top].set_visible(false));
    assert_eq!(color_at(&mut game, 50, 50), Color::BLACK);
}

#[test]
fn pause_passes_down_and_follows_reparenting() {
    let (log, mut scene) = (Log::default(), Scene::new());
    let freezer = scene.add(Bare);
    let child = scene.add_to(freezer, Scripted::logging(&log, "a"));
    scene.set_paused(freezer, true);
    scene.advance(FRAME);
    assert_eq!((log.take().as_str(), scene.is_paused(child)), ("Attach a", true));

    scene.reparent(child, scene.hud()).unwrap();
    scene.advance(FRAME);
    assert_eq!((log.take().as_str(), scene.is_paused(child)), ("Update a", false));
}

#[test]
fn a_cycle_and_other_bad_moves_are_refused() {
    let mut scene = Scene::new();
    let parent = scene.add(Bare);
    let child = scene.add_to(parent, Bare);
    let gone = scene.add(Bare);
    scene.remove(gone);

    assert_eq!(scene.reparent(parent, child), Err(ReparentError::Cycle));
    assert_eq!(scene.reparent(parent, parent), Err(ReparentError::Cycle));
    assert_eq!(scene.reparent(child, gone), Err(ReparentError::Stale));
    assert_eq!(scene.reparent(scene.hud(), parent), Err(ReparentError::Root));
    assert!(!scene.remove(scene.root()));
    assert_eq!(scene.parent(child), Some(parent.id()));
    let orphan = scene.add_to(gone, Bare);
    assert!(!scene.contains(orphan));
}

#[test]
fn a_chain_of_a_hundred_thousand_overflows_no_stack() {
    let mut game = empty_game();
    let (top, leaf) = game.with_context(|cx| {
        let top = cx.add(Group::new()).id();
        let parent = (0..100_000).fold(top, |parent, _| cx.add_to(parent, Group::new()).id());
        (
            top,
            cx.add_to(
                parent,
                TouchButton::new(Painter::square(10.0, RED), |_, cx| cx.set_background(BLUE)),
            ),
        )
    });
    game.with_context(|cx| cx[top].expect::<dyn Transformable>().move_by(vec2(50.0, 50.0)));
    game.tap(vec2(50.0, 50.0));
    assert_eq!([color_at(&mut game, 50, 50), color_at(&mut game, 0, 0)], [RED, BLUE]);
    assert_eq!(format!("{:?}", game.scene()).lines().count(), 100_005);
    game.with_context(|cx| cx.remove(top));
    assert!(!game.scene().contains(leaf));
}

#[test]
fn debug_prints_the_tree() {
    let mut scene = Scene::new();
    let group = scene.add(Group::new());
    scene.set_name(group, "village");
    let door = scene.add_to(group, TouchButton::new(Bare, |_, _| {}));
    scene.set_z(door, 2);
    scene.set_paused(door, true);
    let label = scene.add_to(scene.hud(), TextSprite::new("0"));
    scene[label].set_visible(false);

    let expected = r#"Scene
  world
    #3 Group "village" [Transformable, Renderable, Animatable]
      #4 TouchButton<Bare> [Touchable] z=2 paused
  hud
    #5 TextSprite [Transformable, Renderable, Animatable] hidden"#;
    assert_eq!(format!("{scene:?}"), expected);
}

#[test]
fn a_boxed_entity_is_added_and_found_like_any_other() {
    let mut scene = Scene::new();
    let parent = scene.add(Group::new().with_scale(vec2(2.0, 3.0)));
    let id = scene.add_boxed(parent, Box::new(Painter::square(2.0, RED).at(vec2(5.0, 5.0))));
    assert_eq!(scene.world_bounds(id), Some(Rect::new(8.0, 12.0, 4.0, 6.0)));
    let types: Vec<_> = scene.all::<dyn Entity>().map(|(_, entity)| entity.type_name()).collect();
    assert_eq!(types, ["Group", "Painter"]);
}

#[test]
fn an_entity_is_brought_in_front_of_siblings_of_any_z() {
    let mut game = empty_game();
    let [red, green, blue] =
        [RED, GREEN, BLUE].map(|color| game.with_context(|cx| cx.add(Painter::square(9.0, color))));
    game.with_context(|cx| cx.set_z(green, 7));
    for (entity, color, z) in [(red, RED, 8), (red, RED, 8), (blue, BLUE, 9)] {
        game.with_context(|cx| cx.bring_to_front(entity));
        assert_eq!((color_at(&mut game, 0, 0), game.scene().z(entity)), (color, Some(z)));
    }
}

#[test]
fn a_lent_entity_has_the_context_as_in_its_own_callback() {
    let (mut scene, log) = (Scene::new(), Log::default());
    let door = scene.add(Plain(Sprite::new()));
    let late = log.clone();
    let opener = scene.add(Scripted::on(Hook::Attach, move |cx| {
        let (opener, late) = (cx.me(), late.clone());
        cx.lend(door.cast::<dyn Transformable>(), |placed, cx| {
            assert!(cx.me() == door && cx.try_get(opener).is_err());
            placed.move_by(Vec2::X);
            cx.after(1.0, move |_| late.note("shut"));
        });
        assert_eq!(cx.me(), opener);
    }));
    scene.remove(opener);
    scene.advance(1.5);
    assert_eq!((scene.world_position(door), log.take()), (Some(Vec2::X), "shut".into()));
    assert_panics("`Plain<Sprite>` #3 is lent out", || {
        scene.lend(door, |_, cx| cx.lend(door, |_, _| {}))
    });
}

#[test]
fn counts_and_handles_include_the_entity_whose_callback_is_running() {
    let mut scene = Scene::new();
    let unit = |text| Plain(MovingEntity::new(TextSprite::new(text), Motion::new()));
    let [first, second] = ["a", "b"].map(|text| scene.add(unit(text)).id());
    scene.add(Bare);
    let look = |scene: &Scene| {
        let counts = [
            scene.count::<Plain<MovingEntity<TextSprite>>>(),
            scene.count::<Sprite>(),
            scene.count::<dyn Moving>(),
            scene.count::<dyn Renderable>(),
            scene.count::<dyn Entity>(),
            scene.count::<dyn Touchable>(),
            scene.count::<ImageSprite>(),
        ];
        let handles = Vec::from_iter(scene.handles::<TextSprite>().map(|handle| handle.id()));
        (counts, handles, scene.is_a::<dyn Moving>(first), scene.is_a::<Bare>(first))
    };
    let expected = ([2, 2, 2, 2, 3, 0, 0], vec![first, second], true, false);
    assert_eq!(look(&scene), expected);
    assert_eq!(scene.lend(first, |_, cx| look(cx)), expected);
    scene.lend(first, |_, cx| {
        cx.remove(first);
        assert_eq!((cx.count::<Sprite>(), cx.is_a::<Sprite>(first)), (1, false));
    });
}
