//! Every size, scale, speed and time that a game can give, as a number that makes no sense. The rules
//! are those of docs/limits.md.

mod outcome;

use std::cell::Cell;
use std::rc::Rc;

use footlight::glam::{Affine2, ivec2};
use footlight::prelude::*;
use footlight::{
    Arrive, Backend, Body, Coverage, Fade, FollowCamera, FollowPath, Joint, LineJoin, Parallax,
    Physics, Playback, Seek, Separate, SlideIn, Sound, Stagger, Stamp, Tile, TileLayout, TileMap,
    Tileset, Wander,
};

use crate::support::*;
use outcome::Outcome::{self, Absent, Contained, CountsAs, Refused, SameAs};
use outcome::{Case, MIDDLE, ODD, SUBJECT, TINY, add_bystanders, cases, check};

fn is_positive(x: f32) -> bool {
    x > 0.0 && x.is_finite()
}

/// NaN counts as 0.
fn clamped(x: f32, least: f32, most: f32) -> f32 {
    if x.is_nan() { 0.0 } else { x }.clamp(least, most)
}

fn held(x: f32, least: f32, most: f32) -> Outcome {
    unless((least..=most).contains(&x), CountsAs(clamped(x, least, most)))
}

/// A number that `is_sound` is taken as it is.
fn unless(is_sound: bool, outcome: Outcome) -> Outcome {
    if is_sound { Contained } else { outcome }
}

/// What is that far off cannot be seen either.
fn as_place(x: f32, outcome: Outcome) -> Outcome {
    unless(x.abs() < 1e9, outcome)
}

/// A negative one mirrors.
fn as_scale(x: f32, outcome: Outcome) -> Outcome {
    unless(x.is_normal(), outcome)
}

fn as_size(x: f32, outcome: Outcome) -> Outcome {
    unless(is_positive(x) && x != TINY, outcome)
}

/// One that can be infinite, but not NaN or negative.
fn as_amount(x: f32) -> Outcome {
    unless(x > TINY, CountsAs(0.0))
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

fn gliding() -> ImageSprite {
    sprite().with_animation(Tween::move_to(MIDDLE + 200.0, 1.0))
}

fn filled(outline: Outline) -> ShapeSprite {
    ShapeSprite::new(outline).with_fill(RED).at(MIDDLE)
}

fn shape(outline: Outline) -> ShapeSprite {
    filled(outline).with_stroke(Stroke::new(2.0, BLUE))
}

fn ring() -> ShapeSprite {
    shape(Outline::circle(Vec2::ZERO, 9.0))
}

/// Enough to be drawn as a batch of their own.
fn sparks() -> ParticleEmitter {
    ParticleEmitter::new(numbered_image(1, 1)).with_burst(520).with_speed(9.0..90.0).at(MIDDLE)
}

fn tiles(layout: TileLayout) -> TileMap {
    let mut map = TileMap::new(Tileset::new(image(), 4, 4), layout).solid();
    (0..4).for_each(|step| map.set_tile(ivec2(step, step), Tile::new(1)));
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

fn paint(draw: impl Fn(&mut Canvas, &Image) + 'static, cx: &mut Context) {
    cx.add(Painter::new(move |canvas| draw(canvas, &image())));
}

fn triangle(corner: Vec2, image: &Image) -> Mesh {
    let corners = [Vec2::ZERO, corner, MIDDLE].map(|point| Vertex::new(point, RED).with_uv(point));
    Mesh::new(corners, [[0, 1, 2]]).with_image(image.clone(), Filter::Linear)
}

const BLANK: Outcome = SameAs(|cx| _ = cx.remove(cx.named("marker").unwrap()));
const MIRRORED: Outcome = SameAs(|cx| {
    cx.add(ImageSprite::new(Image::from_fn(8, 8, |x, y| numbered(7 - x, y))).at(MIDDLE));
});
const UNWRAPPED: Outcome = SameAs(|cx| _ = cx.add(text().with_align(Align::Center)));
const UNFILLED: Outcome = SameAs(|cx| _ = cx.add(ring().with_fill(Color::TRANSPARENT)));

fn in_drawing(backend: Backend) {
    check(
        backend,
        cases! { |x, cx|
            everything_under(Group::new().at(both(x)), cx) => as_place(x, Absent);
            everything_under(Group::y_sorted().with_scale(both(x)), cx) => as_scale(x, Absent);
            everything_under(Group::new().with_scale(vec2(1.0, x)), cx) => as_scale(x, Absent);
            cx.add(sprite().with_scale(vec2(x, 1.0))) => match x {
                -1.0 => MIRRORED,
                _ => as_scale(x, Absent),
            };
            everything_under(Group::new().with_rotation(x), cx) => unless(x.is_finite(), Absent);
            everything_under(Group::new().with_alpha(x), cx) => held(x, 0.0, 1.0);
            everything_under(Group::new().with_tint(Color::rgb(x, 1.0, x)), cx)
                => held(x, 0.0, 1.0);
            everything_under(Group::new().with_clip(square(x)), cx) => unless(x > TINY, Absent);
            everything_under(Group::new().with_clip(square(x)).with_rotation(0.3), cx)
                => unless(x > TINY, Absent);
            seen_by(|camera| camera.zoom = x, cx) => as_scale(x, BLANK);
            seen_by(|camera| camera.position = both(x), cx) => as_place(x, BLANK);
            seen_by(|camera| camera.rotation = x, cx) => unless(x.is_finite(), BLANK);
            cx.set_background(Color::rgb(x, x, x)) => held(x, 0.0, 1.0);
            cx.set_background(RED.with_alpha(x)) => held(x, 0.0, 1.0);
            cx.add(sprite().with_anchor(Anchor::new(x, x))) => as_place(x, Absent);
            cx.add(text().with_font_size(x)) => as_size(x, Absent);
            cx.add(text().with_max_width(x).with_align(Align::Center)) => match x {
                ..=TINY => CountsAs(0.0),
                _ => unless(x.is_finite(), UNWRAPPED),
            };
            cx.add(text().with_outline(x, RED)) => as_amount(x);
            cx.add(text().with_shadow(both(x), RED))
                => as_place(x, SameAs(|cx| _ = cx.add(text())));
            cx.add(NineSlice::new(image(), Rect::new(2.0, 2.0, 4.0, 4.0), both(x)))
                => as_size(x, Absent);
            cx.add(NineSlice::new(image(), Rect::new(2.0, 2.0, 4.0, 4.0), vec2(20.0, x)))
                => as_size(x, Absent);
            cx.add(RepeatingSprite::new(image(), both(x))) => as_size(x, Absent);
            cx.add(tiles(TileLayout::orthogonal(both(x)))) => unless(is_positive(x), Refused);
            cx.add(tiles(TileLayout::hexagonal(both(12.0), x, Stagger::OddRows)))
                => as_size(x, CountsAs(0.0));
            cx.add(filled(Outline::circle(Vec2::ZERO, x)))
                => unless(x.abs() < 1e7 && x.is_normal(), Absent);
            cx.add(filled(Outline::rounded_rect(square(x), 2.0)))
                => if x > 1e7 { CountsAs(1e8) } else { Absent };
            cx.add(shape(Outline::circle(Vec2::ZERO, x))) => as_place(x, Absent);
            cx.add(shape(Outline::rounded_rect(square(x), 2.0)))
                => if x > 1e7 { CountsAs(1e8) } else { unless(x >= 0.0, Absent) };
            cx.add(shape(Outline::rounded_rect(square(9.0), x))) => held(x, 0.0, 4.5);
            cx.add(shape(Outline::starting_at(Vec2::ZERO).arc(Vec2::ONE, 9.0, x, x)))
                => unless(x.is_finite(), Absent);
            cx.add(shape(Outline::starting_at(Vec2::ZERO).cubic_to(both(x), Vec2::X, both(9.0))))
                => as_place(x, Absent);
            cx.add(ring().with_stroke(Stroke::new(x, BLUE).with_join(LineJoin::Round)))
                => as_size(x, CountsAs(0.0));
            cx.add(ring().with_fill(Paint::linear(Vec2::ZERO, both(x), [(0.0, RED), (1.0, BLUE)])))
                => unless(x.is_finite(), UNFILLED);
            cx.add(ring().with_fill(Paint::linear(Vec2::ZERO, both(2.0), [(0.0, RED), (x, BLUE)])))
                => unless(x.is_finite(), SameAs(|cx| _ = cx.add(ring())));
            cx.add(ring().with_fill(Paint::radial(Vec2::ZERO, x, [(0.0, RED), (1.0, BLUE)])))
                => as_amount(x);
            cx.add(sprite().with_effect(Effect::blur(x))) => held(x, 0.0, 128.0);
            cx.add(sprite().with_effect(Effect::shadow(both(9.0), x, RED))) => held(x, 0.0, 128.0);
            cx.add(sprite().with_effect(Effect::shadow(both(x), 1.0, RED)))
                => unless(!x.is_nan(), CountsAs(0.0));
            cx.add(sprite().with_effect(Effect::saturation(x))) => Contained;
            cx.add(gliding().with_effect(Effect::ghosting(2, x)))
                => unless(x > 1e-3, CountsAs(1e-3));
            cx.set_screen_effects(Coverage::World, &[Effect::blur(x)]) => held(x, 0.0, 128.0);
            cx.add(sparks().with_size(x..x).with_scale(both(0.5))) => as_scale(x, Absent);
            cx.add(sparks().with_speed(x..x)) => unless(x.is_finite(), CountsAs(0.0));
            cx.add(sparks().with_direction(x..x)) => unless(x.is_finite(), CountsAs(0.0));
            cx.add(sparks().with_lifetime(x..x)) => as_size(x, Absent);
            cx.add(sparks().with_size(9.0..9.0).with_spin(x..x))
                => unless(x.is_finite(), CountsAs(0.0));
            cx.add(sparks().with_gravity(both(x * 99.0)))
                => unless((x * 99.0).is_finite(), CountsAs(0.0));
            cx.add(sparks().with_drag(x)) => held(x, 0.0, 1e6);
            cx.add(sparks().within(disc(x))) => unless(is_positive(x), CountsAs(0.0));
            cx.add(sparks().with_force(move |_, _| both(x))) => unless(x.is_finite(), Absent);
            paint(move |canvas, _| canvas.rect(square(x), RED), cx) => as_size(x, Absent);
            paint(move |canvas, _| canvas.line(Vec2::ZERO, both(x), 2.0, RED), cx)
                => as_scale(x, Absent);
            paint(move |canvas, _| canvas.line(Vec2::ZERO, MIDDLE, x, RED), cx)
                => as_scale(x, Absent);
            paint(move |canvas, image| {
                canvas.image_part(image, square(x), square(9.0), Filter::Mipmapped);
            }, cx) => unless(x > 0.0, Absent);
            paint(move |canvas, image| {
                canvas.image_part(image, square(4.0), square(x), Filter::Mipmapped);
            }, cx) => as_size(x, Absent);
            paint(move |canvas, image| {
                canvas.tile(image, square(4.0), Affine2::from_scale(both(x)), Filter::Linear);
            }, cx) => as_scale(x, Absent);
            paint(move |canvas, image| {
                let stamp = Stamp::new(RED).placed(both(x), Vec2::X);
                canvas.stamps(image, Filter::Linear, std::iter::repeat_n(stamp, 600));
            }, cx) => as_place(x, Absent);
            paint(move |canvas, image| canvas.mesh(&triangle(vec2(x, 0.0), image)), cx)
                => as_scale(x, Absent);
        },
    );
}

on_both_backends!(in_drawing);

/// Adds the entity that is watched.
fn subject(entity: impl Entity, component: impl Component, cx: &mut Context) -> EntityId {
    let id = with(entity, component, cx);
    cx.set_name(id, SUBJECT);
    id
}

fn with(entity: impl Entity, component: impl Component, cx: &mut Context) -> EntityId {
    let entity = cx.add(entity);
    cx.attach(entity, component);
    entity.id()
}

fn ball() -> Body {
    Body::dynamic(disc(5.0))
}

/// On the floor, which it hits at a slant.
fn thrown(body: Body, cx: &mut Context) {
    subject(sprite().at(MIDDLE - Vec2::Y * 2.0), body.with_velocity(MIDDLE), cx);
}

/// Beside another, which it touches. The change comes once both are in the simulation.
fn jostled(change: impl FnOnce(&mut Body, &mut ImageSprite) + 'static, cx: &mut Context) {
    with(sprite().at(MIDDLE + Vec2::X * 9.0), ball(), cx);
    let entity = subject(sprite(), ball(), cx).cast::<ImageSprite>();
    cx.after(0.03, move |cx| {
        let mut look = sprite();
        look.set_transform(cx[entity].transform());
        change(cx.component_mut(entity).unwrap(), &mut look);
        cx[entity].set_transform(look.transform());
    });
}

/// To the world, by the joint that `joint` makes.
fn tied(joint: impl FnOnce(EntityId) -> Joint, cx: &mut Context) {
    thrown(ball(), cx);
    cx.attach(cx.named(SUBJECT).unwrap(), joint(cx.root()));
}

const FALLS_THROUGH: Outcome = SameAs(|cx| thrown(ball().with_mask(0), cx));
const UNHINDERED: Outcome = SameAs(|cx| thrown(ball(), cx));
const IGNORED: Outcome = SameAs(|cx| jostled(|_, _| {}, cx));

#[test]
fn in_physics() {
    check(
        Backend::Cpu,
        cases! { |x, cx|
            thrown(Body::dynamic(disc(x)), cx) => unless(x == 0.0 || is_positive(x), FALLS_THROUGH);
            thrown(Body::dynamic(Shape::rect(square(x))).bullet(), cx)
                => unless(is_positive(x), FALLS_THROUGH);
            thrown(Body::dynamic(Shape::capsule(Vec2::ZERO, both(x), 1.0)), cx)
                => unless(x.is_finite(), FALLS_THROUGH);
            {
                let pieces = Shape::pieces(&[Vec2::ZERO, Vec2::X, both(x), Vec2::Y]);
                with(Sprite::new().at(MIDDLE), Body::fixed(pieces), cx);
                thrown(ball(), cx);
            } => unless(x.is_finite(), UNHINDERED);
            {
                with(Sprite::new().at(MIDDLE), Collider::new(Shape::rect(square(x))).solid(), cx);
                thrown(ball(), cx);
            } => unless(is_positive(x), UNHINDERED);
            with(sprite().at(both(x)), ball(), cx) => as_place(x, Absent);
            with(sprite().with_scale(both(x)), ball(), cx) => as_scale(x, Absent);
            with(sprite().with_rotation(x), Body::kinematic(disc(5.0)), cx)
                => unless(x.is_finite(), Absent);
            thrown(ball().with_mass(x), cx) => unless(is_positive(x), Refused);
            thrown(ball().with_friction(x), cx) => held(x, 0.0, 1e9);
            thrown(ball().with_restitution(x), cx) => held(x, 0.0, 1e9);
            thrown(ball().with_damping(x, x), cx) => held(x, 0.0, 1e9);
            thrown(ball().with_mask(0).with_gravity_scale(x), cx)
                => unless(x.is_finite(), CountsAs(1.0));
            [0.0, 3.0, 6.0].map(|lower| {
                let wild = ball().with_restitution(x).with_gravity_scale(16_000.0).bullet();
                with(sprite().at(MIDDLE + lower), wild, cx)
            }) => Contained;
            jostled(move |body, _| body.set_velocity(both(x)), cx)
                => unless(x.is_finite(), IGNORED);
            jostled(move |body, _| body.set_spin(x), cx) => unless(x.is_finite(), IGNORED);
            jostled(move |body, _| (0..2).for_each(|_| body.apply_force(both(x))), cx)
                => unless(x.is_finite(), IGNORED);
            jostled(move |body, _| (0..99).for_each(|_| body.apply_torque(x)), cx)
                => unless(x.is_finite(), IGNORED);
            jostled(move |body, _| body.apply_impulse_at(both(x), Vec2::X), cx)
                => unless(x.is_finite(), IGNORED);
            jostled(move |body, _| body.apply_impulse_at(-MIDDLE, vec2(x, 0.0)), cx)
                => unless(x.is_finite(), SameAs(|cx| jostled(|body, _| body.apply_impulse(-MIDDLE), cx)));
            jostled(move |body, _| body.teleport(both(x)), cx) => as_place(x, IGNORED);
            jostled(move |_, look| look.set_position(both(x)), cx) => as_place(x, IGNORED);
            jostled(move |_, look| look.set_scale(vec2(x, 1.0)), cx) => Contained;
            jostled(move |_, look| look.set_rotation(x), cx) => unless(x.is_finite(), IGNORED);
            tied(|world| Joint::revolute(world, both(x)), cx) => unless(x.is_finite(), UNHINDERED);
            tied(|world| Joint::distance(world, Vec2::ZERO, both(x)), cx)
                => unless(x.is_finite(), UNHINDERED);
            {
                let [a, b, c] = [(); 3].map(|()| with(sprite(), ball(), cx));
                cx.attach(b, Joint::revolute(a, both(x)));
                cx.attach(c, Joint::distance(a, Vec2::ZERO, both(x)));
            } => Contained;
            Scene::new().add_service(Physics::default().with_meter(x)) => Refused;
        },
    );
}

/// With the bystanders, after one frame.
fn running_game() -> Harness {
    let mut game = empty_game();
    game.with_context(add_bystanders);
    game.frame(FRAME);
    game
}

fn stone(game: &mut Harness) -> Vec2 {
    game.screenshot();
    game.scene().find::<Sprite>("stone").unwrap().position()
}

#[test]
fn a_mass_and_a_time_scale_are_held_to_their_limits_and_gravity_stays_finite() {
    for x in ODD {
        if is_positive(x) {
            assert_eq!(ball().with_mass(x).mass(), x.clamp(1e-9, 1e9));
        }

        let mut game = running_game();
        game.with_context(|cx| {
            let physics = cx.service_mut::<Physics>().unwrap();
            let before = physics.gravity();
            physics.set_gravity(both(x));
            assert_eq!(physics.gravity(), if x.is_finite() { both(x) } else { before });
        });
        game.advance(0.1);
        assert!(stone(&mut game).is_finite(), "{x}");

        let mut game = running_game();
        let before = stone(&mut game);
        game.with_context(|cx| cx.set_time_scale(cx.root(), x));
        game.advance(0.1);
        let expected = if x > 0.0 { x.clamp(1e-6, 64.0) } else { 0.0 };
        assert_eq!(game.scene().time_scale(game.scene().root()), expected);
        assert_eq!(stone(&mut game).distance(before) > 1.0, expected > 1.0, "{x}");
    }
}

#[test]
fn a_body_whose_numbers_overflow_is_stopped_where_it_was() {
    let mut scene = Scene::new();
    let mut body = ball().with_velocity(MIDDLE);
    (0..2).for_each(|_| body.apply_force(both(f32::MAX)));
    let entity = scene.add(sprite());
    scene.attach(entity, body);
    scene.advance(FRAME);
    assert_eq!(scene[entity].position(), MIDDLE);
    assert_eq!(scene.component::<Body>(entity).unwrap().velocity(), Vec2::ZERO);
}

#[test]
fn a_query_that_is_not_finite_finds_nothing() {
    let mut game = running_game();
    game.with_context(|cx| {
        for x in ODD {
            // The floor's top left corner is at 0, 54, and it is alone on layer 1.
            let found = cx.overlapping(&Shape::circle(vec2(1.0, 55.0), x), 1);
            assert_eq!(found.len(), usize::from(x == 0.0 || is_positive(x)), "{x}");
            // Nor does a ray whose length overflows.
            let hit = cx.cast_ray(vec2(50.0, 0.0), vec2(50.0, x), u32::MAX);
            assert_eq!(hit.is_some(), x > 54.0 && (x * x).is_finite(), "{x}");
        }
    });
}

fn sliding(motion: Motion, cx: &mut Context) {
    sliding_as(disc(3.0), motion, cx);
}

fn sliding_as(shape: Shape, motion: Motion, cx: &mut Context) {
    let walker = MovingEntity::new(sprite(), motion.with_mover(Slide::platformer()));
    subject(walker, Collider::new(shape), cx);
}

fn moving() -> Motion {
    Motion::new().with_velocity(MIDDLE)
}

fn steered(mover: impl Mover, cx: &mut Context) {
    sliding(Motion::new().with_mover(mover), cx);
}

fn followed(camera: impl FnOnce(FollowCamera) -> FollowCamera, cx: &mut Context) {
    let target = cx.add(gliding());
    cx.add_service(camera(FollowCamera::new(target)));
}

const STANDS: Outcome = SameAs(|cx| sliding(Motion::new(), cx));
const UNSTOPPED: Outcome = SameAs(|cx| _ = cx.add(MovingEntity::new(sprite(), moving())));
const GOES_ON: Outcome = SameAs(|cx| sliding(moving(), cx));

#[test]
fn in_motion() {
    check(
        Backend::Cpu,
        cases! { |x, cx|
            sliding_as(disc(x), moving(), cx)
                => unless(x == 0.0 || is_positive(x), UNSTOPPED);
            sliding(Motion::new().with_velocity(both(x)).rotating_with_heading(), cx)
                => unless(x.is_finite(), STANDS);
            sliding(moving().with_friction(x), cx) => if x > TINY { STANDS } else { GOES_ON };
            sliding(moving().with_max_speed(x), cx) => if x > TINY { GOES_ON } else { STANDS };
            sliding(moving().with_bounds(Bounds::Wrap(square(x))), cx)
                => unless(x == TINY, GOES_ON);
            sliding(moving().with_bounds(Bounds::Bounce(square(x))), cx)
                => unless(x == TINY, GOES_ON);
            steered(Gravity::new(x), cx) => unless(x.is_finite(), STANDS);
            steered(Gravity::new(90.0).with_terminal_speed(x), cx) => as_amount(x);
            sliding(Motion::new().with_agility(x).with_mover(Seek::new(Vec2::ZERO, 9.0)), cx)
                => unless(x > TINY, STANDS);
            steered(Seek::new(both(x), 9.0), cx) => unless(x.is_finite(), STANDS);
            steered(Seek::new(Vec2::ZERO, x), cx) => unless(x.is_finite(), STANDS);
            steered(Arrive::new(Vec2::ZERO, x), cx)
                => if x <= TINY { STANDS } else { CountsAs(1e9) };
            steered(Wander::new(x), cx) => unless(x.is_finite(), STANDS);
            steered(Separate::new(x, 30.0), cx) => as_size(x, STANDS);
            steered(Separate::new(9.0, x), cx) => unless(x.is_finite(), STANDS);
            steered(FollowPath::new([both(x), MIDDLE], 30.0).looping(), cx)
                => unless(x.is_finite(), STANDS);
            steered(FollowPath::new([Vec2::ZERO, MIDDLE], x).looping(), cx)
                => unless(x > TINY || x.is_nan(), STANDS);
            subject(sprite().at(MIDDLE - 9.0), Parallax::new(both(x)), cx)
                => unless(x.is_finite(), CountsAs(1.0));
            followed(|camera| camera.with_smoothing(x), cx) => as_amount(x);
            followed(|camera| camera.with_dead_zone(both(x)), cx) => as_amount(x);
            followed(|camera| camera.with_bounds(square(x)), cx)
                => unless(x.is_finite(), SameAs(|cx| followed(|camera| camera, cx)));
        },
    );
}

fn tone() -> Playback {
    Playback::new(Sound::from_fn(0.5, |time| 0.05 * (time * 999.0).sin()))
}

fn next_screen(cx: &mut Context) {
    add_bystanders(cx);
    cx.add(sprite());
}

#[test]
fn in_animation_and_sound() {
    check(
        Backend::Cpu,
        cases! { |x, cx|
            cx.add(sprite().with_animation(Tween::move_to(MIDDLE + 20.0, x))) => as_amount(x);
            cx.add(sprite().with_animation(Tween::move_to(MIDDLE + 20.0, x).yoyo().forever()))
                => unless(x > 0.0, CountsAs(0.0));
            cx.add(sprite().with_animation(Tween::scale_to(both(x), 0.02).repeat(3)))
                => as_scale(x, Absent);
            cx.add(sprite().with_animation(Tween::scale_to(both(2.0), 0.02).delayed(x)))
                => as_amount(x);
            cx.add(sprite().with_animation(Tween::shake(x, 1.0))) => as_place(x, Absent);
            cx.add(sprite().with_animation(Spring::move_to(Vec2::ZERO).with_frequency(x)))
                => held(x, 1e-3, 1e3);
            cx.add(sprite().with_animation(Spring::move_to(Vec2::ZERO).with_damping(x)))
                => held(x, 0.0, 1e3);
            cx.add(sprite().with_animation(Spring::scale_to(both(x))))
                => unless(x.is_finite(), Absent);
            cx.add(sprite().with_animation(ImageAnimation::new([0, 0]).with_frame_delay(x)))
                => unless(is_positive(x), Refused);
            cx.add(text().with_animation(Typewriter::new(x))) => held(x, 1e-3, 1e9);
            cx.every(x, |_| {}) => unless(!x.is_nan(), Refused);
            cx.after(x, |_| {}) => unless(!x.is_nan(), Refused);
            with(sprite(), Repeater::new((), x), cx) => unless(!x.is_nan(), Refused);
            cx.audio().play(tone().with_volume(x)) => held(x, 0.0, 16.0);
            cx.audio().play(tone().with_pan(x)) => held(x, -1.0, 1.0);
            cx.audio().play(tone().with_pitch(x)) => held(x, 1.0 / 16.0, 16.0);
            cx.audio().play(tone().with_fade_in(x)) => held(x, 0.0, 3_600.0);
            cx.audio().play_music(tone(), x) => held(x, 0.0, 3_600.0);
            cx.play_at(both(x), tone()) => as_place(x, Absent);
            cx.play_at(MIDDLE + 4.0, tone().with_range(x, x)) => held(x, 0.0, 1e30);
            cx.with_transition(Fade::new(x)).replace_screen(next_screen) => held(x, 0.0, 60.0);
            cx.with_transition(SlideIn::from_side(Anchor::new(x, x), 5.0)).replace_screen(next_screen)
                => unless(x.is_finite(), BLANK);
        },
    );
}

#[test]
fn a_timer_takes_at_least_a_millisecond() {
    for x in ODD.into_iter().filter(|x| !x.is_nan()) {
        let (mut scene, counts) = (Scene::new(), Rc::new([Cell::new(0), Cell::new(0)]));
        let (once, often) = (Rc::clone(&counts), Rc::clone(&counts));
        scene.with_context(|cx| {
            cx.after(x, move |_| once[0].update(|count| count + 1));
            cx.every(x, move |_| often[1].update(|count| count + 1));
        });
        scene.advance(0.0105);
        let expected = if x < 1e-3 { [1, 10] } else { [0, 0] };
        assert_eq!(counts.each_ref().map(Cell::get), expected, "{x}");
    }
}

fn form(layout: Layout, place: Anchored, cx: &mut Context) {
    let list = with(ScrollList::new(layout), place, cx);
    cx.add_to(list, Slider::new(0.0..=1.0, 0.5, |_, _| {}).with_grow(1.0));
    cx.add_to(list, TextField::new("A"));
    cx.add_to(list, Toggle::new("A", true, |_, _| {}));
    let pager = cx.add_to(list, Pager::new(Layout::row()));
    cx.add_to(pager, ProgressBar::new(0.5));
}

fn add_stick(stick: VirtualStick, cx: &mut Context) {
    *cx.controls_mut() = Controls::new().with_on_screen_controls_always();
    cx.add(stick.at(MIDDLE));
}

#[test]
fn in_layout() {
    check(
        Backend::Cpu,
        cases! { |x, cx|
            form(Layout::column().with_gap(x), Anchored::fill(), cx) => Contained;
            form(Layout::row().with_padding(x), Anchored::fill(), cx) => Contained;
            form(Layout::column().with_size(both(x)), Anchored::to(Anchor::TOP), cx)
                => unless(is_positive(x), CountsAs(0.0));
            form(Layout::column().with_grow(x), Anchored::to(Anchor::TOP), cx) => Contained;
            form(Layout::column(), Anchored::fill().with_margin(x), cx)
                => unless(x.is_finite(), Absent);
            form(Layout::column(), Anchored::to(Anchor::TOP).with_relative_size(both(x)), cx)
                => unless(x > 0.0, CountsAs(0.0));
            cx.add(Slider::new(0.0..=x, x, |_, _| {}).with_step(x).at(MIDDLE))
                => unless(is_positive(x), Refused);
            cx.add(ProgressBar::new(x).at(MIDDLE)) => held(x, 0.0, 1.0);
            add_stick(VirtualStick::fixed("ui").with_radius(x), cx)
                => as_size(x, SameAs(|cx| add_stick(VirtualStick::fixed("ui"), cx)));
            cx.add(Label::new("a").with_text_scale(x).at(MIDDLE)) => Contained;
            cx.add(footlight::ListView::new(["a", "b"]).with_row_height(x).at(MIDDLE)) => Contained;
            cx.add(footlight::SplitPane::new(Layout::row().with_size(both(40.0)), x).at(MIDDLE)) => held(x, 0.0, 1.0);
            {
                cx.set_shared(Theme::default().scaled(x));
                form(Layout::column(), Anchored::fill(), cx);
            } => Contained;
        },
    );
}

#[test]
fn a_sliders_value_is_held_to_its_range_and_a_step_that_is_no_size_is_ignored() {
    for x in ODD {
        let slider = |value| Slider::new(0.0..=1.0, value, |_, _| {});
        assert_eq!(slider(x).value(), clamped(x, 0.0, 1.0));
        let expected = if x > 1.0 && x.is_finite() { 0.0 } else { 0.3 };
        assert_eq!(slider(0.3).with_step(x).value(), expected, "{x}");
    }
}

#[test]
fn a_window_refuses_what_is_no_size_and_ignores_such_a_density_or_touch() {
    for x in ODD {
        if is_positive(x) {
            let mut game = Harness::new(empty_app().with_size(both(x)).with_window_size(9, 9));
            game.with_context(|cx| everything_under(Group::new(), cx));
            assert_eq!(game.screenshot().size(), both(9.0));
        } else {
            assert_panics(&x.to_string(), || empty_app().with_size(both(x)));
        }

        let (mut game, log) = (running_game(), Log::default());
        let button = logging_button(&log, "A").at(MIDDLE);
        game.with_context(|cx| cx.add(button));
        game.frame(FRAME);
        game.tap(vec2(x, 50.0));
        game.tap(MIDDLE);
        assert_eq!(log.take(), "A", "{x}");

        let density = |game: &mut Harness| game.with_context(|cx| cx.viewport().density());
        let expected = if is_positive(x) { x } else { density(&mut game) };
        game.set_density(x);
        game.drag(MIDDLE, MIDDLE + 20.0, 0.05);
        assert!(stone(&mut game).is_finite());
        assert_eq!(density(&mut game), expected);
    }
}

#[test]
fn a_frame_takes_from_no_time_to_a_quarter_of_a_second() {
    for x in ODD {
        let mut game = empty_game();
        game.with_context(add_bystanders);
        game.frame(x);
        let elapsed = game.with_context(|cx| cx.elapsed()) as f32;
        assert!((elapsed - clamped(x, 0.0, 0.25)).abs() < 1e-6, "{x} takes {elapsed}");
    }
}
