//! Blend modes, clips, textures and filters, each against its formula on both back ends.

use std::f32::consts::{FRAC_PI_4, SQRT_2};

use footlight::prelude::*;
use footlight::{Backend, Coverage, Shader, Tolerance};

use crate::support::*;

on_both_backends!(
    blend_modes_follow_their_formulas_and_pass_down,
    a_frame_is_the_same_through_one_two_or_three_targets,
    a_flattened_group_fades_as_one,
    clips_nest_and_turn,
    colour_effects_follow_their_formulas,
    a_blur_is_gaussian_at_any_width_and_density,
    a_shadow_lies_beneath_and_reaches_in_from_off_screen,
    ghosts_stay_in_the_world_and_fade,
    screen_effects_cover_what_they_name,
    effects_survive_resizes_and_a_lost_context,
    past_the_budget_all_is_still_drawn,
);

const MIDDLE: Vec2 = vec2(50.0, 50.0);
const SLATE: Color = Color::rgb(0.2, 0.4, 0.6);

fn block(area: Rect, color: Color) -> Painter {
    Painter::square(1.0, color).at(area.center()).with_scale(area.size())
}

fn group_of(
    group: Group,
    parent: EntityId,
    blocks: impl IntoIterator<Item = (Rect, Color)>,
    cx: &mut Context,
) -> Handle<Group> {
    let group = cx.add_to(parent, group);
    blocks.into_iter().for_each(|(area, color)| _ = cx.add_to(group, block(area, color)));
    group
}

fn showing(
    backend: Backend,
    group: Group,
    blocks: impl IntoIterator<Item = (Rect, Color)>,
) -> (Harness, Handle<Group>) {
    let mut game = game_on(backend);
    let group = game.with_context(|cx| group_of(group, cx.root(), blocks, cx));
    (game, group)
}

#[track_caller]
fn assert_picture(game: &mut Harness, levels: u8, formula: impl Fn(Vec2) -> Color) {
    assert_drawn(game, Tolerance::new(levels, 0.0), formula);
}

fn blend_modes_follow_their_formulas_and_pass_down(backend: Backend) {
    let (area, paint) = (Rect::new(10.0, 20.0, 50.0, 30.0), Color::rgba(0.9, 0.5, 0.1, 0.6));
    type Formula = fn(f32, f32) -> f32;
    let formulas: [(BlendMode, Formula); 4] = [
        (BlendMode::Normal, |_, over| over),
        (BlendMode::Add, |under, over| under + over),
        (BlendMode::Multiply, |under, over| under * over),
        (BlendMode::Screen, |under, over| under + over - under * over),
    ];
    for (mode, formula) in formulas {
        for group in [Group::new(), Group::new().with_effect(Effect::flatten())] {
            let (mut game, _) = showing(backend, group.with_blend_mode(mode), [(area, paint)]);
            game.with_context(|cx| cx.set_background(SLATE));
            let mixed = Color::rgb(
                formula(SLATE.r, paint.r),
                formula(SLATE.g, paint.g),
                formula(SLATE.b, paint.b),
            );
            assert_picture(&mut game, 1, |point| {
                if area.contains(point) { SLATE.lerp(mixed, paint.a) } else { SLATE }
            });
        }
    }
}

fn a_frame_is_the_same_through_one_two_or_three_targets(backend: Backend) {
    let [direct, through @ ..] = [0, 1, 2, 3].map(|depth| {
        let mut game = game_on(backend);
        game.resize(333, 217);
        game.with_context(|cx| {
            cx.set_background(SLATE);
            let parent = (0..depth).fold(cx.root(), |outer, _| {
                cx.add_to(outer, Group::new().with_effect(Effect::flatten())).id()
            });
            cx.add_to(
                parent,
                ImageSprite::new(numbered_image(30, 20)).at(vec2(30.0, 20.0)).with_rotation(0.4),
            );
            cx.add_to(parent, block(Rect::new(20.5, 15.5, 90.0, 30.0), RED.with_alpha(0.5)));
            cx.add_to(
                parent,
                block(Rect::new(-9.0, 40.0, 40.0, 70.0), grey(0.2)).with_blend_mode(BlendMode::Add),
            );
            cx.add_to(parent, TextSprite::new("Up").at(vec2(60.0, 75.0)));
        });
        game.frame(FRAME);
        assert_eq!(game.stats().passes, depth);
        game.screenshot()
    });
    for picture in through {
        assert!(picture.pixels().iter().all(|pixel| pixel[3] == 255));
        Tolerance::new(2, 0.0001).compare(&direct, &picture).unwrap();
    }
}

fn a_flattened_group_fades_as_one(backend: Backend) {
    let (under, over) = (Rect::new(10.0, 10.0, 50.0, 50.0), Rect::new(30.0, 30.0, 50.0, 50.0));
    let (mut game, group) = showing(
        backend,
        Group::new().with_alpha(0.4).with_effect(Effect::flatten()),
        [(under, RED), (over, GREEN)],
    );
    let top = |point| {
        if over.contains(point) {
            GREEN
        } else if under.contains(point) {
            RED
        } else {
            Color::BLACK
        }
    };
    assert_picture(&mut game, 1, |point| Color::BLACK.lerp(top(point), 0.4));
    game.with_context(|cx| cx[group].set_effects(&[]));
    assert_eq!(color_at(&mut game, 40, 40).to_bytes(), [61, 102, 0, 255]);
}

fn clips_nest_and_turn(backend: Backend) {
    let (all, outer, inner) = (
        Rect::new(-200.0, -200.0, 400.0, 400.0),
        Rect::new(10.0, 20.0, 60.0, 50.0),
        Rect::new(-20.0, -20.0, 40.0, 40.0),
    );
    for angle in [0.0, FRAC_PI_4] {
        let (mut game, group) = showing(backend, Group::new().with_clip(outer), [(all, RED)]);
        game.with_context(|cx| {
            group_of(
                Group::new().with_clip(inner).at(MIDDLE + 10.0).with_rotation(angle),
                group.id(),
                [(all, GREEN)],
                cx,
            );
            cx.add(block(Rect::new(0.0, 0.0, 100.0, 5.0), BLUE));
        });
        assert_picture(&mut game, 0, |point| {
            match (
                outer.contains(point),
                inner.contains(Vec2::from_angle(-angle).rotate(point - MIDDLE - 10.0)),
            ) {
                _ if point.y < 5.0 => BLUE,
                (true, true) => GREEN,
                (true, false) => RED,
                (false, _) => Color::BLACK,
            }
        });
        game.frame(FRAME);
        assert_eq!(game.stats().passes, usize::from(angle != 0.0));
    }
}

#[test]
fn what_is_clipped_away_is_not_touched() {
    let (mut game, log) = (empty_game(), Log::default());
    let heard = log.clone();
    game.with_context(|cx| {
        let window = cx.add(Group::new().with_clip(Rect::new(0.0, 0.0, 50.0, 100.0)));
        cx.add_to(
            window,
            TouchButton::new(Painter::square(60.0, RED).at(MIDDLE), move |_, _| heard.note("tap")),
        );
    });
    [40.0, 60.0].into_iter().for_each(|x| game.tap(vec2(x, 50.0)));
    assert_eq!(log.take(), "tap");
}

fn colour_effects_follow_their_formulas(backend: Backend) {
    let area = Rect::new(10.0, 20.0, 50.0, 30.0);
    let rotate =
        Effect::color_matrix([[0.0, 1.0, 0.0, 0.0], [0.0, 0.0, 1.0, 0.1], [9.0, 0.0, 0.0, 0.0]]);
    for (effects, expected) in [
        (vec![Effect::tint(RED.with_alpha(0.25))], SLATE.lerp(RED, 0.25)),
        (vec![Effect::saturation(0.0)], grey(0.213 * 0.2 + 0.715 * 0.4 + 0.072 * 0.6)),
        (vec![rotate.clone()], Color::rgb(0.4, 0.7, 1.0)),
        (vec![Effect::tint(RED), rotate], Color::rgb(0.0, 0.1, 1.0)),
    ] {
        let group = effects.into_iter().fold(Group::new(), Group::with_effect);
        let (mut game, _) = showing(backend, group, [(area, SLATE.with_alpha(0.6))]);
        assert_picture(&mut game, 2, |point| {
            Color::BLACK.lerp(expected, 0.6 * f32::from(area.contains(point)))
        });
    }
}

/// How much of a normal distribution lies below so many deviations.
fn below(deviations: f32) -> f32 {
    let density = |x: f32| (-x * x / 2.0).exp() / (std::f32::consts::PI.sqrt() * SQRT_2);
    let reach = deviations.clamp(-6.0, 6.0);
    0.5 + (0..60)
        .map(|slice| density(reach * (slice as f32 + 0.5) / 60.0) * reach / 60.0)
        .sum::<f32>()
}

fn blurred(area: Rect, deviation: f32, point: Vec2) -> f32 {
    (((point - area.min) / deviation).map(below) - ((point - area.max) / deviation).map(below))
        .element_product()
}

fn a_blur_is_gaussian_at_any_width_and_density(backend: Backend) {
    let area = Rect::new(31.0, -15.0, 40.0, 77.0);
    for (deviation, scale) in [(1.5, 1), (4.0, 1), (4.1, 1), (13.0, 1), (35.0, 1), (5.0, 2)] {
        let (mut game, _) = showing(
            backend,
            Group::new().with_effect(Effect::blur(deviation)),
            [(area, Color::WHITE)],
        );
        game.resize(100 * scale, 100 * scale);
        assert_picture(&mut game, 4, |point| grey(blurred(area, deviation, point / scale as f32)));
    }
}

fn a_shadow_lies_beneath_and_reaches_in_from_off_screen(backend: Backend) {
    let offset = vec2(25.0, 8.0);
    for area in [Rect::new(10.0, 20.0, 40.0, 30.0), Rect::new(-50.0, 20.0, 40.0, 30.0)] {
        let (mut game, _) = showing(
            backend,
            Group::new().with_effect(Effect::shadow(offset, 3.0, GREEN.with_alpha(0.8))),
            [(area, RED)],
        );
        assert_picture(&mut game, 3, |point| {
            if area.contains(point) {
                RED
            } else {
                Color::BLACK.lerp(GREEN, 0.8 * blurred(area, 3.0, point - offset))
            }
        });
    }
}

fn ghosts_stay_in_the_world_and_fade(backend: Backend) {
    let (mut game, group) =
        showing(backend, Group::new().with_effect(Effect::ghosting(4, 0.125)), []);
    game.with_context(|cx| {
        group_of(
            Group::new().with_effect(Effect::flatten()),
            group.id(),
            [(Rect::new(0.0, 0.0, 10.0, 100.0), Color::WHITE)],
            cx,
        )
    });
    for _ in 0..6 {
        game.with_context(|cx| {
            cx[group].move_by(vec2(10.0, 0.0));
            // Each frame frees an image that the ghosts do not show.
            cx.clear_children(cx.hud());
            cx.add_to(cx.hud(), ImageSprite::new(plain_image(1, 1, Color::TRANSPARENT)));
        });
        game.frame(0.125);
    }
    game.with_context(|cx| cx.camera_mut().position.x += 10.0);
    game.with_context(|cx| {
        cx.with_transition(footlight::Fade::new(0.25)).push_dialog(|_: &mut Context| {})
    });
    (0..2).for_each(|_| game.frame(0.125));
    game.with_context(|cx| cx.pop_screen());
    game.set_backend(backend).unwrap();
    assert_picture(&mut game, 1, |point| {
        grey([0.0, 0.0, 0.125, 0.25, 0.375, 1.0, 0.0, 0.0, 0.0, 0.0][point.x as usize / 10])
    });
    game.advance(0.5);
    assert_picture(&mut game, 0, |point| grey(f32::from((50.0..60.0).contains(&point.x))));
}

fn screen_effects_cover_what_they_name(backend: Backend) {
    let invert =
        Effect::color_matrix([[-1.0, 0.0, 0.0, 1.0], [0.0, -1.0, 0.0, 1.0], [0.0, 0.0, -1.0, 1.0]]);
    for (coverage, inverted) in
        [(Coverage::World, 2), (Coverage::Backdrop, 3), (Coverage::Stage, 4)]
    {
        let stripe =
            |number: u8| block(Rect::new(25.0 * f32::from(number), 0.0, 25.0, 100.0), SLATE);
        let mut game = game_on(backend);
        let effects = [invert.clone()];
        game.with_context(|cx| {
            cx.set_background(SLATE);
            cx.add(stripe(1));
            cx.add_to(cx.hud(), stripe(2));
            cx.set_screen_effects(coverage, &effects);
            cx.push_dialog(move |cx: &mut Context| {
                cx.add(stripe(3));
                cx.set_screen_effects(
                    Coverage::Backdrop,
                    &effects[..usize::from(coverage == Coverage::Backdrop)],
                );
            });
        });
        assert_picture(&mut game, 1, |point| {
            if point.x < 25.0 * inverted as f32 { Color::rgb(0.8, 0.6, 0.4) } else { SLATE }
        });
    }
    // A blurred screen has no dark rim, and its bars stay black.
    let mut game = game_on(backend);
    game.resize(131, 101);
    game.with_context(|cx| {
        cx.set_background(SLATE);
        cx.set_screen_effects(Coverage::Stage, &[Effect::blur(20.0)]);
    });
    assert_picture(&mut game, 1, |point| {
        if (15.0..116.0).contains(&point.x) { SLATE } else { Color::BLACK }
    });
}

fn effects_survive_resizes_and_a_lost_context(backend: Backend) {
    let group = Group::new().with_effect(Effect::blur(6.0)).with_effect(Effect::shadow(
        Vec2::ONE,
        2.0,
        GREEN,
    ));
    let (mut game, _) = showing(backend, group, [(Rect::new(10.0, 20.0, 50.0, 30.0), RED)]);
    let first = game.screenshot();
    for side in [400, 1, 110] {
        game.resize(side, side);
        game.screenshot();
        game.resize(100, 100);
        assert!(game.screenshot().pixels() == first.pixels());
        game.set_backend(backend).unwrap();
        assert!(game.screenshot().pixels() == first.pixels());
    }
}

fn past_the_budget_all_is_still_drawn(backend: Backend) {
    let mut game = game_on(backend);
    game.with_context(|cx| {
        for index in 0..2_500 {
            let cell = Rect::new(2.0 * (index % 50) as f32, 2.0 * (index / 50) as f32, 2.0, 2.0);
            cx.add(block(cell, Color::WHITE).with_alpha(0.4).with_effect(Effect::flatten()));
        }
    });
    game.frame(FRAME);
    assert_eq!(game.stats().passes, 1_024);
    assert_picture(&mut game, 0, |_| grey(0.4));
}

#[test]
fn effects_nest_to_any_depth_and_take_any_numbers() {
    let mut game = empty_game();
    game.with_context(|cx| {
        let group =
            || Group::new().with_effect(Effect::flatten()).with_clip(Rect::new(0.0, 0.0, 4.0, 4.0));
        let parent = (0..10_000).fold(cx.root(), |outer, _| cx.add_to(outer, group()).id());
        cx.add_to(parent, Painter::square(20.0, RED));
    });
    assert_eq!([3, 4].map(|x| color_at(&mut game, x, 0)), [RED, Color::BLACK]);
    for number in [f32::NAN, f32::INFINITY, -1.0, 0.0, 1e-30, 1e30] {
        let effects = [
            Effect::blur(number),
            Effect::shadow(Vec2::splat(number), number, grey(number)),
            Effect::saturation(number),
            Effect::ghosting(u32::MAX, number),
        ];
        for (scale, clip) in [(1.0, 90.0), (number, 90.0), (1.0, number)] {
            let group = Group::new()
                .with_scale(Vec2::splat(scale))
                .with_rotation(0.1)
                .with_clip(Rect::new(0.0, 0.0, clip, clip));
            let (mut game, group) =
                showing(Backend::Cpu, group, [(Rect::new(10.0, 20.0, 50.0, 30.0), RED)]);
            game.with_context(|cx| cx[group].set_effects(&effects));
            game.advance(2.0 * FRAME);
            assert!(game.screenshot().pixels().iter().all(|pixel| pixel[3] == 255));
        }
    }
}

const MIRROR: &str = "\u{feff}// Spiegel, größer\r
    uniform mediump vec4 paint; /* uniform int old; */ uniform float axis, unused;\r
    uniform vec2 shift;\r
    vec4 effect(vec2 point) { return paint * picture(vec2(2.0 * axis - point.x, point.y) - shift); }";

fn shaded(backend: Backend, shader: Shader) -> Harness {
    let group = Group::new()
        .at(vec2(40.0, 10.0))
        .with_scale(Vec2::splat(2.0))
        .with_effect(Effect::shader(shader));
    showing(backend, group, [(Rect::new(10.0, 0.0, 10.0, 5.0), Color::WHITE)]).0
}

#[test]
#[ignore = "needs surfaceless EGL"]
fn a_shader_works_in_the_entitys_space_with_its_uniforms() {
    let shader = Shader::new("mirror.frag", MIRROR).unwrap().with_reach(30.0);
    let mut game = shaded(
        Backend::Gl,
        shader
            .with_uniform("paint", SLATE)
            .with_uniform("axis", 5.0)
            .with_uniform("shift", vec2(0.0, 20.0)),
    );
    for _ in 0..2 {
        assert_picture(&mut game, 1, |point| {
            if Rect::new(20.0, 50.0, 20.0, 10.0).contains(point) { SLATE } else { Color::BLACK }
        });
        game.set_backend(Backend::Gl).unwrap();
    }
}

#[test]
#[ignore = "needs surfaceless EGL"]
fn a_shader_that_does_not_compile_gives_its_log_with_its_own_line() {
    let mut game = shaded(
        Backend::Gl,
        Shader::new("bad.frag", "vec4 effect(vec2 point) {\n\n  return mispelt;\n}").unwrap(),
    );
    for _ in 0..2 {
        let message = game.try_screenshot().unwrap_err().to_string();
        let log = message.strip_prefix("bad.frag: the shader does not compile:\n").expect(&message);
        // Mesa's way to name the third line, and NVIDIA's.
        let names_the_line = log.starts_with("0:3(") || log.starts_with("0(3)");
        assert!(names_the_line && log.contains("mispelt"), "{message}");
    }
    assert_fails(
        shaded(Backend::Gl, Shader::new("empty.frag", "").unwrap()).try_screenshot(),
        "empty.frag: the shader does not compile",
    );
}

#[test]
fn the_cpu_says_that_it_cannot_run_a_shader_and_uniforms_are_checked() {
    let shader = Shader::new("mirror.frag", MIRROR).unwrap();
    assert_fails(
        shaded(Backend::Cpu, shader.clone()).try_screenshot(),
        "mirror.frag: the CPU back end cannot run a game's own shader",
    );
    assert_panics("mirror.frag: there is no uniform `axes`; did you mean `axis`?", || {
        shader.with_uniform("axes", 1.0)
    });
    assert_panics("mirror.frag: `shift` is a vec2, and was given a float", || {
        shader.with_uniform("shift", 1.0)
    });
    assert_fails(
        Shader::new("a.frag", "\nuniform sampler2D noise;"),
        "a.frag:2: a uniform is a float, vec2, vec3 or vec4, and not `sampler2D`",
    );
    assert_fails(
        Shader::new("a.frag", "uniform float weights[4];"),
        "a.frag:1: a uniform cannot be an array",
    );
}
