//! Every gesture on three stars, on a table that can be dragged too.

use std::f32::consts::TAU;

use footlight::prelude::*;

fn star(color: Color) -> GestureDetector<ShapeSprite> {
    let corners = (0..10).map(|corner| {
        Vec2::from_angle(corner as f32 * TAU / 10.0 - TAU / 4.0)
            * if corner % 2 == 0 { 100.0 } else { 45.0 }
    });
    let corners = Vec::from_iter(corners);
    let hit_shape = HitShape::Shapes(Shape::pieces(&corners).into());
    GestureDetector::new(ShapeSprite::new(Outline::polygon(corners)).with_fill(color))
        .with_hit_shape(hit_shape)
        .on_tap(|star, _, _| star.rotate(TAU / 20.0))
        .on_double_tap(|star, _, _| star.set_scale(Vec2::ONE))
        .on_long_press(|star, _, _| star.set_alpha(1.4 - star.alpha()))
        .on_drag(|star, drag, _| {
            star.clear_animations();
            star.move_by(drag.delta);
        })
        .on_fling(|star, fling, _| {
            _ = star
                .set_animation(Tween::move_by(fling.velocity * 0.15, 0.45).eased(Easing::CubicOut))
        })
        .on_pinch(|star, pinch, _| star.set_scale(star.scale() * pinch.scale))
        .on_rotate(|star, turn, _| star.rotate(turn.angle))
}

fn enter(cx: &mut Context) {
    cx.set_background(Color::hex(0x1d2340));
    let felt =
        ShapeSprite::new(Outline::rounded_rect(Anchor::CENTER.place(vec2(800.0, 380.0)), 24.0))
            .with_fill(Color::hex(0x257179));
    let table = cx.add(
        GestureDetector::new(felt.at(vec2(480.0, 310.0)))
            .on_drag(|table, drag, _| table.move_by(drag.delta)),
    );
    for (color, x) in [(0xffcd75, -240.0), (0xef7d57, 0.0), (0xf4f4f4, 240.0)] {
        cx.add_to(table, star(Color::hex(color)).at(vec2(x, 0.0)));
    }
    let help =
        "Tap to turn, tap twice to reset the size, hold to fade.\nDrag, fling, pinch or twist.";
    cx.add_to(cx.hud(), TextSprite::new(help).with_align(Align::Center).at(vec2(480.0, 56.0)));
}

fn main() -> footlight::Result<()> {
    App::new("Gestures", enter).run_with(Flags::from_args())
}
