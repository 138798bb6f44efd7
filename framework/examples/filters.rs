//! Blend modes, a clip and effects, each on a copy of one group, and a shader on the whole stage.

use std::f32::consts::TAU;

use footlight::prelude::*;
use footlight::{Coverage, Shader};

const COLORS: [Color; 3] = [Color::hex(0xe8503a), Color::hex(0x48c060), Color::hex(0x3c78e8)];

const RIPPLE: &str = "
    uniform float time;

    vec4 effect(vec2 point) {
        return picture(point + 5.0 * sin(point.yx / 18.0 + 4.0 * time));
    }";

fn looks() -> [(&'static str, Group); 12] {
    let with = |effect| Group::new().with_effect(effect);
    let sway = Tween::move_by(vec2(60.0, 0.0), 0.4).eased(Easing::SineInOut).yoyo().forever();
    let turn = Tween::rotate_by(TAU, 9.0).forever();
    [
        ("Normal", Group::new()),
        ("Add", Group::new().with_blend_mode(BlendMode::Add)),
        ("Multiply", Group::new().with_blend_mode(BlendMode::Multiply)),
        ("Screen", Group::new().with_blend_mode(BlendMode::Screen)),
        ("Alpha", Group::new().with_alpha(0.5)),
        ("Alpha, flattened", with(Effect::flatten()).with_alpha(0.5)),
        ("Clip", Group::new().with_clip(Rect::new(-32.0, -32.0, 64.0, 64.0)).with_animation(turn)),
        ("Tint", with(Effect::tint(Color::WHITE.with_alpha(0.6)))),
        ("Saturation", with(Effect::saturation(0.15))),
        ("Blur", with(Effect::blur(5.0))),
        ("Shadow", with(Effect::shadow(vec2(7.0, 9.0), 4.0, Color::BLACK))),
        ("Ghosting", with(Effect::ghosting(5, 0.06)).at(vec2(-30.0, 0.0)).with_animation(sway)),
    ]
}

struct Gallery {
    ripple: Shader,
}

impl Screen for Gallery {
    fn on_enter(&mut self, cx: &mut Context) {
        cx.set_background(Color::hex(0x1d2340));
        for (index, (name, mut group)) in looks().into_iter().enumerate() {
            let place =
                vec2(135.0 + 230.0 * (index % 4) as f32, 112.0 + 160.0 * (index / 4) as f32);
            let card = Outline::rounded_rect(Rect::centered(place, vec2(200.0, 116.0)), 10.0);
            cx.add(ShapeSprite::new(card).with_fill(Color::hex(0x6b7390)));
            cx.add(TextSprite::new(name).with_font_size(17.0).at(place + vec2(0.0, 74.0)));
            group.move_by(place);
            let group = cx.add(group);
            for (third, color) in COLORS.into_iter().enumerate() {
                let center = 19.0 * Vec2::from_angle((third as f32 / 3.0 - 0.25) * TAU);
                cx.add_to(group, ShapeSprite::new(Outline::circle(center, 29.0)).with_fill(color));
            }
        }
        cx.add_to(
            cx.hud(),
            TextSprite::new("Hold Space: a shader on the whole stage").at(vec2(480.0, 26.0)),
        );
    }

    fn update(&mut self, cx: &mut Context) {
        let ripple = cx
            .keyboard()
            .is_down(Key::Space)
            .then(|| Effect::shader(self.ripple.with_uniform("time", cx.elapsed() as f32)));
        cx.set_screen_effects(Coverage::Stage, ripple.as_slice());
    }
}

fn main() -> footlight::Result<()> {
    App::new("Filters", Gallery { ripple: Shader::new("ripple", RIPPLE)? })
        .run_with(Flags::from_args())
}
