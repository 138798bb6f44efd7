//! Every size, scale, speed and time that a game can give, as a number that makes no sense.
//!
//! In a debug build the back ends and the physics step assert that all they are given is finite.

use std::panic::{AssertUnwindSafe, catch_unwind};

use footlight::glam::{Affine2, ivec2};
use footlight::prelude::*;
use footlight::{
    Arrive, Backend, Body, Coverage, Fade, FollowCamera, FollowPath, Joint, Parallax, Physics,
    Playback, Seek, Separate, SlideIn, Sound, Stamp, Tile, TileLayout, TileMap, Tileset, Wander,
};

use crate::support::*;

const ODD: [f32; 9] =
    [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, 0.0, -1.0, 1e-40, 1e20, f32::MAX, f32::MIN];
const MIDDLE: Vec2 = vec2(50.0, 50.0);

type Use = fn(f32, &mut Context);

macro_rules! uses {
    (|$x:ident, $cx:ident| $($use:expr;)*) => {
        &[$((stringify!($use), (|$x, $cx| _ = ($use, $cx)) as Use)),*]
    };
}

/// Each use must panic at the call and name the number, or else leave a game that runs on.
fn all_are_harmless(backend: Backend, uses: &[(&str, Use)]) {
    let mut game = game_on(backend);
    let mut faults = Vec::new();
    for ((name, give), x) in uses.iter().flat_map(|it| ODD.map(|x| (it, x))) {
        game.with_context(|cx| cx.replace_screen(add_bystanders));
        let given = catch_unwind(AssertUnwindSafe(|| game.with_context(|cx| give(x, cx))));
        let refusal = given.err().map(|it| panic_message(&*it).to_owned());
        let runs = |game: &mut Harness| catch_unwind(AssertUnwindSafe(|| runs_on(game))).is_ok();
        match refusal {
            Some(it) if it.contains(&x.to_string()) => {}
            Some(it) => faults.push(format!("{name} with {x:?} is refused by {it:?}")),
            None if runs(&mut game) => continue,
            None => faults.push(format!("{name} with {x:?}")),
        }
        game = game_on(backend);
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

/// A floor to run into, and far from it a body that falls.
fn add_bystanders(cx: &mut Context) {
    let floor = cx.add(Sprite::new().at(vec2(50.0, 54.0)));
    cx.attach(floor, Collider::new(Shape::rect(Rect::new(-50.0, 0.0, 100.0, 9.0))).solid());
    let stone = cx.add(Sprite::new().at(vec2(-9_000.0, 0.0)));
    cx.set_name(stone, "stone");
    cx.attach(stone, Body::dynamic(disc(4.0)).with_layers(2).with_mask(2));
    cx.add(Painter::square(10.0, GREEN).at(MIDDLE));
}

fn runs_on(game: &mut Harness) {
    game.advance(0.05);
    game.drag(MIDDLE, MIDDLE + 20.0, 0.05);
    game.press(Key::Down);
    game.screenshot();
    assert!(
        game.record_sound(|it| it.advance(FRAME)).as_flattened().iter().all(|it| it.is_finite())
    );
    if let Some(stone) = game.scene().find::<Sprite>("stone") {
        assert!(stone.position().is_finite());
    }
}

fn both(x: f32) -> Vec2 {
    Vec2::splat(x)
}

fn square(side: f32) -> Rect {
    Rect::new(0.0, 0.0, side, side)
}

fn disc(radius: f32) -> Shape {
    Shape::circle(Vec2::ZERO, radius)
}

fn image() -> Image {
    numbered_image(8, 8)
}

fn sprite() -> ImageSprite {
    ImageSprite::new(image()).at(MIDDLE)
}

fn text() -> TextSprite {
    TextSprite::new("A b").at(MIDDLE)
}

fn shape(outline: Outline) -> ShapeSprite {
    ShapeSprite::new(outline).with_fill(RED).with_stroke(Stroke::new(2.0, BLUE)).at(MIDDLE)
}

fn ring() -> ShapeSprite {
    shape(Outline::circle(Vec2::ZERO, 9.0))
}

/// Enough to be drawn as a batch of their own.
fn sparks() -> ParticleEmitter {
    ParticleEmitter::new(numbered_image(1, 1)).with_burst(520).with_speed(1.0..9.0).at(MIDDLE)
}

fn tiles(layout: TileLayout) -> TileMap {
    let mut map = TileMap::new(Tileset::new(image(), 4, 4), layout).solid();
    (0..4).for_each(|it| map.set_tile(ivec2(it, it), Tile::new(1)));
    map
}

/// Adds one of each kind of picture under a parent.
fn everything_under(parent: impl Entity, cx: &mut Context) {
    let parent = cx.add(parent);
    cx.add_to(parent, sprite().with_filter(Filter::Mipmapped).with_effect(Effect::blur(1.0)));
    cx.add_to(parent, text().with_outline(1.0, RED).with_effect(Effect::ghosting(2, 0.02)));
    cx.add_to(parent, ring().with_clip(square(5.0)).with_rotation(1.0));
    cx.add_to(parent, sparks().in_world_space());
    cx.add_to(parent, RepeatingSprite::new(image(), both(20.0)));
    cx.add_to(parent, tiles(TileLayout::orthogonal(both(4.0))));
    cx.add_to(parent, Button::new("A", |_, _| {}));
}

fn seen_by(camera: impl FnOnce(&mut footlight::Camera), cx: &mut Context) {
    camera(cx.camera_mut());
    everything_under(Group::new(), cx);
}

fn in_drawing(backend: Backend) {
    all_are_harmless(
        backend,
        uses! { |x, cx|
            everything_under(Group::new().at(both(x)), cx);
            everything_under(Group::y_sorted().with_scale(both(x)), cx);
            everything_under(Group::new().with_scale(vec2(1.0, x)), cx);
            everything_under(Group::new().with_rotation(x), cx);
            everything_under(Group::new().with_alpha(x).with_tint(Color::rgb(x, 1.0, x)), cx);
            everything_under(Group::new().with_clip(square(x)), cx);
            everything_under(Group::new().with_clip(square(x)).with_rotation(0.3), cx);
            seen_by(|it| it.zoom = x, cx);
            seen_by(|it| it.position = both(x), cx);
            seen_by(|it| it.rotation = x, cx);
            cx.set_background(Color::rgba(x, x, x, x));
            cx.add(sprite().with_anchor(Anchor::new(x, x)));
            cx.add(text().with_font_size(x));
            cx.add(text().with_max_width(x).with_align(Align::Center));
            cx.add(text().with_outline(x, RED));
            cx.add(text().with_shadow(both(x), RED));
            cx.add(NineSlice::new(image(), Rect::new(2.0, 2.0, 4.0, 4.0), both(x)));
            cx.add(NineSlice::new(image(), Rect::new(2.0, 2.0, 4.0, 4.0), vec2(20.0, x)));
            cx.add(RepeatingSprite::new(image(), both(x)));
            cx.add(tiles(TileLayout::orthogonal(both(x))));
            cx.add(tiles(TileLayout::hexagonal(both(4.0), x, footlight::Stagger::OddRows)));
            cx.add(shape(Outline::circle(Vec2::ZERO, x)));
            cx.add(shape(Outline::rounded_rect(square(x), 2.0)));
            cx.add(shape(Outline::rounded_rect(square(9.0), x)));
            cx.add(shape(Outline::starting_at(Vec2::ZERO).arc(Vec2::ONE, 9.0, x, x)));
            cx.add(shape(Outline::starting_at(Vec2::ZERO).cubic_to(both(x), Vec2::X, both(9.0))));
            cx.add(ring().with_stroke(Stroke::new(x, RED).with_join(footlight::LineJoin::Round)));
            cx.add(ring().with_fill(Paint::linear(Vec2::ZERO, both(x), [(0.0, RED), (x, BLUE)])));
            cx.add(ring().with_fill(Paint::radial(Vec2::ZERO, x, [(0.0, RED), (1.0, BLUE)])));
            cx.add(sprite().with_effect(Effect::blur(x)));
            cx.add(sprite().with_effect(Effect::shadow(both(x), x, RED)));
            cx.add(sprite().with_effect(Effect::saturation(x)).with_effect(Effect::ghosting(2, x)));
            cx.set_screen_effects(Coverage::World, &[Effect::blur(x)]);
            cx.add(sparks().with_size(x..x).with_scale(both(0.1)));
            cx.add(sparks().with_speed(x..x).with_direction(x..x));
            cx.add(sparks().with_lifetime(x..x).with_spin(x..x));
            cx.add(sparks().with_gravity(both(x)).with_drag(x).within(disc(x)));
            cx.add(sparks().with_force(move |_, _| both(x)));
            cx.add(Painter::new(move |canvas| {
                let picture = image();
                canvas.rect(square(x), RED);
                canvas.line(Vec2::ZERO, both(x), x, RED);
                canvas.image_part(&picture, square(x), square(9.0), Filter::Mipmapped);
                canvas.image_part(&picture, square(4.0), square(x), Filter::Mipmapped);
                canvas.tile(&picture, square(4.0), Affine2::from_scale(both(x)), Filter::Linear);
                let stamp = Stamp::new(RED).placed(both(x), Vec2::X);
                canvas.stamps(&picture, Filter::Linear, std::iter::repeat_n(stamp, 600));
                let corners = [Vec2::ZERO, vec2(x, 0.0), MIDDLE].map(|it| Vertex::new(it, RED).with_uv(it));
                canvas.mesh(&Mesh::new(corners, [[0, 1, 2]]).with_image(picture, Filter::Linear));
            }));
        },
    );
}

on_both_backends!(in_drawing);

fn with(entity: impl Entity, component: impl Component, cx: &mut Context) -> EntityId {
    let entity = cx.add(entity);
    cx.attach(entity, component);
    entity.id()
}

fn ball() -> Body {
    Body::dynamic(disc(5.0))
}

/// Beside another, which it touches. The change comes once both are in the simulation.
fn jostled(change: impl FnOnce(&mut Body, &mut ImageSprite) + 'static, cx: &mut Context) {
    with(sprite().at(MIDDLE + Vec2::X * 9.0), ball(), cx);
    let entity = with(sprite(), ball(), cx);
    cx.after(0.03, move |cx| {
        let (mut look, body) = (sprite(), cx.component_mut(entity).unwrap());
        change(body, &mut look);
        cx[entity].expect::<dyn Transformable>().set_transform(look.transform());
    });
}

#[test]
fn in_physics() {
    all_are_harmless(
        Backend::Cpu,
        uses! { |x, cx|
            with(sprite(), Body::dynamic(disc(x)), cx);
            with(sprite(), Body::dynamic(Shape::rect(square(x))).bullet(), cx);
            with(sprite(), Body::dynamic(Shape::capsule(Vec2::ZERO, both(x), 1.0)), cx);
            with(sprite(), Body::fixed(Shape::pieces(&[Vec2::ZERO, Vec2::X, both(x), Vec2::Y])), cx);
            with(sprite().at(both(x)), ball(), cx);
            with(sprite().with_scale(both(x)), ball(), cx);
            with(sprite().with_rotation(x), Body::kinematic(disc(5.0)), cx);
            with(sprite(), ball().with_mass(x).with_velocity(MIDDLE), cx);
            with(sprite(), ball().with_friction(x).with_restitution(x).with_velocity(MIDDLE), cx);
            with(sprite(), ball().with_damping(x, x).with_gravity_scale(x), cx);
            [0.0, 3.0, 6.0].map(|lower| {
            let wild = ball().with_restitution(x).with_gravity_scale(16_000.0).bullet();
            with(sprite().at(MIDDLE + lower), wild, cx)
        });
        jostled(move |body, _| body.set_velocity(both(x)), cx);
            jostled(move |body, _| body.set_spin(x), cx);
            jostled(move |body, _| (0..2).for_each(|_| body.apply_force(both(x))), cx);
            jostled(move |body, _| (0..2).for_each(|_| body.apply_torque(x)), cx);
            jostled(move |body, _| body.apply_impulse_at(both(x), Vec2::X), cx);
            jostled(move |body, _| body.apply_impulse_at(MIDDLE, vec2(x, 0.0)), cx);
            jostled(move |body, _| body.teleport(both(x)), cx);
            jostled(move |_, look| look.set_position(both(x)), cx);
            jostled(move |_, look| look.set_scale(vec2(x, 1.0)), cx);
            jostled(move |_, look| look.set_rotation(x), cx);
            cx.service_mut::<Physics>().unwrap().set_gravity(both(x));
            Scene::new().add_service(Physics::default().with_meter(x));
            cx.set_time_scale(cx.root(), x);
            cx.cast_ray(Vec2::ZERO, both(x), u32::MAX);
            {
                let [a, b, c] = [(); 3].map(|()| with(sprite(), ball(), cx));
                cx.attach(b, Joint::revolute(a, both(x)));
                cx.attach(c, Joint::distance(a, Vec2::ZERO, both(x)));
            };
            {
                with(sprite(), Collider::new(Shape::rect(square(x))).solid(), cx);
                with(sprite(), ball(), cx);
            };
        },
    );
}

fn sliding(motion: Motion, size: f32, cx: &mut Context) {
    let walker = MovingEntity::new(sprite(), motion.with_mover(Slide::platformer()));
    with(walker, Collider::new(disc(size)), cx);
}

#[test]
fn in_motion_and_time() {
    all_are_harmless(
        Backend::Cpu,
        uses! { |x, cx|
            sliding(Motion::new().with_velocity(MIDDLE), x, cx);
            sliding(Motion::new().with_velocity(both(x)).rotating_with_heading(), 3.0, cx);
            sliding(Motion::new().with_velocity(MIDDLE).with_friction(x).with_max_speed(x), 3.0, cx);
            sliding(Motion::new().with_bounds(Bounds::Wrap(square(x))), 3.0, cx);
            sliding(Motion::new().with_bounds(Bounds::Bounce(square(x))), 3.0, cx);
            sliding(Motion::new().with_mover(Gravity::new(x).with_terminal_speed(x)), 3.0, cx);
            sliding(Motion::new().with_agility(x).with_mover(Seek::new(both(x), 9.0)), 3.0, cx);
            sliding(Motion::new().with_mover(Arrive::new(Vec2::ZERO, x)), 3.0, cx);
            sliding(Motion::new().with_mover(Wander::new(x)).with_mover(Separate::new(x, x)), 3.0, cx);
            sliding(Motion::new().with_mover(FollowPath::new([both(x), MIDDLE], x).looping()), 3.0, cx);
            cx.overlapping(&disc(x), u32::MAX);
            cx.add(sprite().with_animation(Tween::move_to(MIDDLE * 2.0, x).yoyo().forever()));
            cx.add(sprite().with_animation(Tween::scale_to(both(x), 0.02).delayed(x).repeat(3)));
            cx.add(sprite().with_animation(Tween::shake(x, 1.0)));
            cx.add(sprite().with_animation(Spring::move_to(Vec2::ZERO).with_frequency(x)));
            cx.add(sprite().with_animation(Spring::scale_to(both(x)).with_damping(x)));
            cx.add(sprite().with_animation(ImageAnimation::new([0, 0]).with_frame_delay(x)));
            cx.add(text().with_animation(Typewriter::new(x)));
            cx.every(x, |_| {});
            cx.after(x, |_| {});
            with(sprite(), Repeater::new((), x), cx);
            with(sprite(), Parallax::new(both(x)), cx);
            {
                let camera = FollowCamera::new(cx.named("stone").unwrap()).with_smoothing(x);
                cx.add_service(camera.with_dead_zone(both(x)).with_bounds(square(x)));
            };
            {
                let sound = Sound::from_fn(0.5, |time| (time * 999.0).sin());
                cx.audio().play(Playback::new(&sound).with_volume(x).with_pan(x));
                cx.audio().play_music(Playback::new(&sound).with_pitch(x), x);
                cx.play_at(both(x), Playback::new(&sound).with_range(x, x).with_fade_in(x));
            };
            cx.with_transition(Fade::new(x)).replace_screen(add_bystanders);
            cx.with_transition(SlideIn::from_side(Anchor::new(x, x), 0.15)).replace_screen(add_bystanders);
        },
    );
}

fn form(layout: Layout, place: Anchored, cx: &mut Context) {
    let list = with(ScrollList::new(layout), place, cx);
    cx.add_to(list, Slider::new(0.0..=1.0, 0.5, |_, _| {}).with_grow(1.0));
    cx.add_to(list, TextField::new("A"));
    cx.add_to(list, Toggle::new("A", true, |_, _| {}));
    let pager = cx.add_to(list, Pager::new(Layout::row()));
    cx.add_to(pager, ProgressBar::new(0.5));
}

#[test]
fn in_widgets_and_the_window() {
    all_are_harmless(
        Backend::Cpu,
        uses! { |x, cx|
            form(Layout::column().with_gap(x), Anchored::fill(), cx);
            form(Layout::row().with_padding(x), Anchored::fill(), cx);
            form(Layout::column().with_size(both(x)).with_grow(x), Anchored::to(Anchor::TOP), cx);
            form(Layout::column(), Anchored::fill().with_margin(x), cx);
            form(Layout::column(), Anchored::to(Anchor::TOP).with_relative_size(both(x)), cx);
            cx.add(Slider::new(0.0..=x, x, |_, _| {}).with_step(x).at(MIDDLE));
            cx.add(ProgressBar::new(x));
            cx.add(VirtualStick::fixed("ui").with_radius(x).at(MIDDLE));
            {
                cx.set_shared(Theme::default().scaled(x));
                form(Layout::column(), Anchored::fill(), cx);
            };
            {
                let mut game = Harness::new(empty_app().with_size(vec2(x, x)).with_window_size(9, 9));
                game.with_context(|cx| everything_under(Group::new(), cx));
                game.screenshot();
            };
            {
                let mut game = empty_game();
                game.with_context(add_bystanders);
                game.set_density(x);
                game.frame(x);
                game.tap(both(x));
                runs_on(&mut game);
                cx.me();
            };
        },
    );
}
