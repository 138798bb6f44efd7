//! What is off screen is not visited, and what is on it is drawn in order.

use footlight::prelude::*;

use crate::support::*;

/// Pans over a square lattice of still sprites, and returns the most that any frame looked at.
fn most_considered(sprites_per_side: u32) -> usize {
    let (image, mut game) = (plain_image(8, 8, RED), empty_game());
    game.with_context(|cx| {
        let world = cx.add(Group::y_sorted());
        for index in 0..sprites_per_side * sprites_per_side {
            let plot = vec2((index % sprites_per_side) as f32, (index / sprites_per_side) as f32);
            cx.add_to(world, ImageSprite::new(&image).at(plot * 10.0 + 5.0));
        }
    });
    game.advance(2.0 * FRAME);

    let frames = (0..20).map(|step| {
        game.with_context(|cx| cx.camera_mut().position = Vec2::splat(100.0 + 10.0 * step as f32));
        game.frame(FRAME);
        let stats = game.stats();
        // Ten by ten are on screen, and the ring around them is within the margin.
        assert_eq!((stats.entities_updated, stats.entities_drawn, stats.batches), (0, 12 * 12, 1));
        stats.entities_considered
    });
    frames.max().unwrap()
}

#[test]
fn a_frame_costs_the_same_in_a_world_of_any_size() {
    let (small, large) = (most_considered(50), most_considered(450));
    assert_eq!(small, large);
    assert!(large < 4 * 12 * 12, "{large} were considered");
}

#[test]
fn a_sleeper_that_is_moved_on_screen_appears() {
    let mut game = empty_game();
    let far = game.with_context(|cx| cx.add(Painter::square(10.0, RED).at(vec2(1e5, -1e5))));
    game.advance(0.1);
    assert_eq!((game.stats().entities_considered, game.stats().entities_drawn), (0, 0));
    game.with_context(|cx| cx[far].set_position(vec2(50.0, 50.0)));
    assert_eq!(color_at(&mut game, 50, 50), RED);
}

#[test]
fn a_y_sorted_group_follows_y_within_each_z() {
    let mut game = empty_game();
    let [red, blue] = game.with_context(|cx| {
        let group = cx.add(Plain(Group::y_sorted()).at(vec2(50.0, 50.0)));
        [(RED, 2.0), (BLUE, -2.0)]
            .map(|(color, y)| cx.add_to(group, Painter::square(20.0, color).at(vec2(0.0, y))))
    });
    assert_eq!(color_at(&mut game, 50, 50), RED);
    game.with_context(|cx| cx[red].move_by(vec2(0.0, -5.0)));
    assert_eq!(color_at(&mut game, 50, 50), BLUE);
    game.with_context(|cx| cx.set_z(blue, -1));
    assert_eq!(color_at(&mut game, 50, 50), RED);
}

#[test]
fn the_hud_is_above_the_world_and_ignores_the_camera() {
    let mut game = empty_game();
    let red = game.with_context(|cx| {
        let ground = cx.add(Painter::square(1e4, BLUE));
        cx.set_z(ground, i32::MAX);
        cx.camera_mut().position = vec2(300.0, 300.0);
        cx.add(Painter::square(10.0, RED).at(vec2(20.0, 20.0)))
    });
    game.advance(0.1);
    assert_eq!(color_at(&mut game, 20, 20), BLUE);
    game.with_context(|cx| cx.reparent(red, cx.hud())).unwrap();
    assert_eq!(color_at(&mut game, 20, 20), RED);
}

#[test]
fn a_touch_asks_only_the_touchables_near_it() {
    struct Counted {
        look: Painter,
        asked: std::rc::Rc<std::cell::Cell<usize>>,
    }

    #[entity(extends(look: Painter), implements(Touchable))]
    impl Entity for Counted {}

    impl Touchable for Counted {
        fn on_touch(&mut self, _: &Touch, cx: &mut Context) -> Propagation {
            cx.remove(cx.me());
            Propagation::Stop
        }

        fn hit_shape(&self) -> HitShape {
            self.asked.update(|count| count + 1);
            HitShape::Bounds
        }
    }

    let [few, many] = [20, 317].map(|side| {
        let (mut game, asked) = (empty_game(), std::rc::Rc::default());
        game.with_context(|cx| {
            for place in (0..side * side)
                .map(|index| 20.0 * vec2((index % side) as f32, (index / side) as f32))
            {
                cx.add(
                    Counted { look: Painter::square(16.0, RED), asked: std::rc::Rc::clone(&asked) }
                        .at(place),
                );
            }
        });
        game.advance(0.1);
        asked.set(0);
        game.tap(vec2(60.0, 60.0));
        assert_eq!(game.scene().all::<Counted>().count(), side * side - 1);
        asked.get()
    });
    assert!(few == many && many < 200, "{few} and {many}");
}

#[test]
fn moving_keeps_a_recording_unless_a_subclass_draws_for_itself() {
    struct Framed(ImageSprite);

    #[entity(extends(0: ImageSprite), implements(Renderable))]
    impl Entity for Framed {}

    #[inherit]
    impl Renderable for Framed {
        fn render(&self, canvas: &mut Canvas) {
            canvas.rect(self.bounds(), if self.position().x > 55.0 { GREEN } else { BLUE });
        }
    }

    let (mut game, sprite) =
        (empty_game(), |y| ImageSprite::new(plain_image(20, 20, RED)).at(vec2(50.0, y)));
    let (plain, _) =
        game.with_context(|cx| (cx.add(Plain(sprite(20.0))), cx.add(Framed(sprite(70.0)))));
    game.advance(0.1);
    game.with_context(|cx| {
        cx.for_each_mut(|_, placed: &mut dyn Transformable| placed.move_by(vec2(10.0, 0.0)))
    });
    game.advance(FRAME);
    assert_eq!(
        (game.stats().entities_rendered, color_at(&mut game, 65, 20), color_at(&mut game, 65, 70)),
        (1, RED, GREEN)
    );
    game.with_context(|cx| {
        cx[plain].0 = ImageSprite::new(plain_image(20, 20, BLUE)).at(vec2(60.0, 20.0))
    });
    assert_eq!(color_at(&mut game, 65, 20), BLUE);
}

/// A crowd in motion takes short cuts that a scene's first frame does not.
#[test]
fn a_crowd_in_motion_looks_like_one_that_was_put_there() {
    let images = [numbered_image(6, 4), numbered_image(3, 9)];
    let mut random = Random::new(3);
    let mut any_place = |extent: f32| {
        let place =
            Transform::IDENTITY.with_position(random.direction() * random.range(0.0..extent));
        place.with_rotation(random.range(-9.0..9.0)).with_scale(Vec2::splat(random.range(0.5..1.5)))
    };
    let mut frames = [(); 4].map(|()| Vec::from_iter((0..200).map(|_| any_place(30.0))));
    frames[3][77].scale.x = f32::NAN;
    frames[3][78].rotation = 1e9;
    let game_of = |frames: &[Vec<Transform>]| {
        let mut game = empty_game();
        game.with_context(|cx| {
            let mut parents = vec![cx.add(Group::y_sorted().at(vec2(50.0, 50.0))).id(), cx.root()];
            for number in 0..200 {
                let filter = if number % 50 < 40 { Filter::Nearest } else { Filter::Linear };
                let mut sprite = ImageSprite::new(&images[number % 2]).with_filter(filter);
                let mut places =
                    Vec::from_iter(frames.iter().map(|frame| frame[number])).into_iter();
                sprite.set_tint(Color::rgba(1.0, number as f32 / 200.0, 0.5, 0.8));
                sprite.set_blend_mode(if number % 31 == 0 {
                    BlendMode::Screen
                } else {
                    BlendMode::Normal
                });
                sprite.set_animation(animate(move |placed: &mut dyn Transformable, _| {
                    places.next().into_iter().for_each(|place| placed.set_transform(place));
                    Progress::Running
                }));
                let added = cx.add_to(parents[number / 7 % parents.len()], sprite);
                parents.extend((number % 45 == 0).then_some(added.id()));
            }
        });
        frames.iter().for_each(|_| game.frame(FRAME));
        game
    };
    let (mut moved, mut put) = (game_of(&frames), game_of(&frames[3..]));
    assert!(moved.stats().entities_rendered < 20 && put.stats().entities_rendered > 150);
    assert!(moved.screenshot().pixels() == put.screenshot().pixels());
}

/// Still sprites are drawn from copies, which must follow every change.
#[test]
fn a_panned_and_edited_world_looks_like_one_that_was_made_so() {
    let images = [numbered_image(9, 9), plain_image(7, 12, RED)];
    let game_after = |edits: usize, frames_between: usize| {
        let (mut game, mut random) = (empty_game(), Random::new(5));
        let sprite = |random: &mut Random| {
            let place = random.point_in(Rect::new(0.0, 0.0, 160.0, 160.0));
            ImageSprite::new(&images[random.below(2)]).at(place)
        };
        let groups = game.with_context(|cx| {
            let outer = cx.add(Group::new());
            [outer, cx.add_to(outer, Group::y_sorted()), cx.add(Group::new())]
        });
        let mut sprites = game.with_context(|cx| {
            Vec::from_iter((0..300).map(|index| cx.add_to(groups[index % 3], sprite(&mut random))))
        });
        for _ in 0..edits {
            (0..frames_between).for_each(|_| game.frame(FRAME));
            game.with_context(|cx| {
                cx.camera_mut().position = 80.0 + 30.0 * random.direction();
                let (one, group) = (&mut sprites[random.below(300)], groups[random.below(3)]);
                match random.below(9) {
                    0 => cx[*one].move_by(vec2(9.0, 4.0)),
                    1 => cx[*one].set_flip_x(true),
                    2 => cx[group].set_tint(Color::rgb(1.0, random.range(0.5..1.0), 1.0)),
                    3 => cx[group].set_clip(Some(Rect::new(
                        0.0,
                        0.0,
                        random.range(90.0..160.0),
                        160.0,
                    ))),
                    4 => cx.reparent(*one, group).unwrap(),
                    5 => {
                        cx.remove(*one);
                        *one = cx.add_to(group, sprite(&mut random));
                    }
                    _ => {}
                }
            });
        }
        game.frame(FRAME);
        game.screenshot()
    };
    for edits in (1..60).step_by(3) {
        assert!(game_after(edits, 3).pixels() == game_after(edits, 0).pixels(), "after {edits}");
    }
}

#[test]
fn a_recording_outlasts_a_frame_that_is_shown_again_and_a_component_that_draws_nothing() {
    let mut game = empty_game();
    game.with_context(|cx| {
        let mut sprite = ImageSprite::new(plain_image(20, 10, RED)).at(vec2(50.0, 50.0));
        sprite.set_animation(animate(|image: &mut ImageSprite, _| {
            image.goto_frame(0);
            image.set_flip_x(true);
            image.rotate(0.1);
            Progress::Running
        }));
        let sprite = cx.add(sprite);
        cx.attach(sprite, Health::new(10.0));
    });
    game.advance(0.1);
    assert_eq!((game.stats().entities_drawn, game.stats().entities_rendered), (1, 0));
}
