//! Filled and stroked outlines, gradients, and images that stretch or repeat.

use std::f32::consts::{PI, TAU};

use footlight::prelude::*;
use footlight::{LineCap, LineJoin};

const AMBER: Color = Color::hex(0xffb347);
const RED: Color = Color::hex(0xe8685a);
const SKY: Color = Color::hex(0x6cc5e8);
const SQUARE: Rect = Rect::new(-70.0, -50.0, 140.0, 100.0);

fn shapes() -> [(&'static str, ShapeSprite); 8] {
    let sunset = Paint::linear(
        SQUARE.min,
        SQUARE.max,
        [(0.0, AMBER), (0.5, RED), (1.0, Color::hex(0x6b3fa0))],
    );
    let shine = Paint::radial(
        vec2(-18.0, -18.0),
        80.0,
        [(0.0, Color::WHITE), (0.35, SKY), (1.0, Color::hex(0x1b4a8a))],
    );
    let star = (0..10).map(|corner| {
        Vec2::from_angle(corner as f32 * TAU / 10.0 - PI / 2.0) * [58.0, 24.0][corner % 2]
    });
    let zigzag = (0..6).map(|corner| vec2(-70.0 + 28.0 * corner as f32, [35.0, -35.0][corner % 2]));
    let heart = Outline::starting_at(vec2(0.0, -22.0))
        .cubic_to(vec2(30.0, -80.0), vec2(105.0, -15.0), vec2(0.0, 50.0))
        .cubic_to(vec2(-105.0, -15.0), vec2(-30.0, -80.0), vec2(0.0, -22.0))
        .close();
    let ring = Outline::circle(Vec2::ZERO, 52.0).arc(vec2(12.0, 0.0), 26.0, 0.0, TAU).close();
    let round = |stroke: Stroke| stroke.with_cap(LineCap::Round).with_join(LineJoin::Round);
    [
        (
            "Line",
            ShapeSprite::new(Outline::line(SQUARE.min, SQUARE.max))
                .with_stroke(Stroke::new(1.0, Color::WHITE)),
        ),
        (
            "Polyline",
            ShapeSprite::new(Outline::polyline(zigzag))
                .with_stroke(round(Stroke::new(14.0, SKY.with_alpha(0.6)))),
        ),
        (
            "Rectangle",
            ShapeSprite::new(Outline::rect(SQUARE)).with_stroke(Stroke::new(8.0, sunset.clone())),
        ),
        ("Rounded", ShapeSprite::new(Outline::rounded_rect(SQUARE, 22.0)).with_fill(sunset)),
        ("Circle", ShapeSprite::new(Outline::circle(Vec2::ZERO, 54.0)).with_fill(shine)),
        (
            "Polygon",
            ShapeSprite::new(Outline::polygon(star))
                .with_fill(AMBER)
                .with_animation(Tween::rotate_by(TAU, 12.0).forever()),
        ),
        (
            "Path",
            ShapeSprite::new(heart)
                .with_fill(RED)
                .with_stroke(round(Stroke::new(4.0, Color::WHITE))),
        ),
        ("Hole", ShapeSprite::new(ring).with_fill(SKY)),
    ]
}

fn main() -> footlight::Result<()> {
    let enter =
        |cx: &mut Context| {
            cx.set_background(Color::hex(0x1d2340));
            let mut places = (0..).map(|index| {
                vec2(112.0 + 184.0 * (index % 5) as f32, 130.0 + 240.0 * (index / 5) as f32)
            });
            let mut label = |name: &str, cx: &mut Context| {
                let place = places.next().unwrap_or_default();
                cx.add(TextSprite::new(name).with_font_size(20.0).at(place + vec2(0.0, 90.0)));
                place
            };
            for (name, shape) in shapes() {
                let place = label(name, cx);
                cx.add(shape.at(place));
            }

            let frame = Image::from_fn(24, 24, |x, y| match x.min(23 - x) + y.min(23 - y) {
                0..6 => Color::TRANSPARENT,
                sum if sum < 10 || x.min(23 - x).min(y.min(23 - y)) < 3 => AMBER,
                _ => Color::hex(0x3a4470),
            });
            let breathe = Tween::new(2.0, |panel: &mut NineSlice, way| {
                panel.set_size(vec2(90.0, 110.0).lerp(vec2(160.0, 60.0), way))
            });
            let panel = NineSlice::new(frame, Rect::new(10.0, 10.0, 4.0, 4.0), Vec2::ZERO)
                .at(label("Nine-slice", cx));
            cx.add(panel.with_animation(breathe.eased(Easing::SineInOut).yoyo().forever()));

            let stripes = Image::from_fn(32, 32, |x, y| {
                if (x + y) % 32 < 16 { AMBER } else { Color::hex(0x3a4470) }
            });
            let scroll = Tween::new(1.0, |pattern: &mut RepeatingSprite, way| {
                pattern.set_offset(vec2(32.0 * way, 0.0))
            });
            let belt = RepeatingSprite::new(stripes, SQUARE.size()).at(label("Repeating", cx));
            cx.add(belt.with_animation(scroll.forever()));
        };
    App::new("Shapes", enter).run_with(Flags::from_args())
}
