//! Easings, joined tweens, a path and a spring, and a transition to a second screen.

use std::f32::consts::PI;

use footlight::SlideIn;
use footlight::prelude::*;

const AMBER: Color = Color::hex(0xffb347);
const SKY: Color = Color::hex(0x6cc5e8);
const MIST: Color = Color::hex(0x59648f);

fn dot(radius: f32, color: Color) -> ShapeSprite {
    ShapeSprite::new(Outline::circle(Vec2::ZERO, radius)).with_fill(color)
}

fn add_easings(cx: &mut Context) {
    let easings = [
        Easing::Linear,
        Easing::QuadIn,
        Easing::CubicOut,
        Easing::SineInOut,
        Easing::BackOut,
        Easing::ElasticOut,
        Easing::BounceOut,
    ];
    for (row, easing) in easings.into_iter().enumerate() {
        let start = vec2(190.0, 100.0 + 58.0 * row as f32);
        let curve = (0..=60)
            .map(|step| step as f32 / 60.0)
            .map(|time| vec2(time, -easing.apply(time)) * 30.0);
        cx.add(
            ShapeSprite::new(Outline::polyline(curve))
                .with_stroke(Stroke::new(1.5, SKY))
                .at(start + vec2(-55.0, 15.0)),
        );
        cx.add(
            TextSprite::new(format!("{easing:?}"))
                .with_font_size(16.0)
                .with_anchor(Anchor::LEFT)
                .at(start.with_x(24.0)),
        );
        let run = Tween::move_by(vec2(200.0, 0.0), 1.5).eased(easing).then(Tween::wait(0.3));
        cx.add(dot(10.0, AMBER).at(start).with_animation(run.yoyo().forever()));
    }
}

fn add_traveller(cx: &mut Context) {
    let track = Outline::rounded_rect(Rect::new(540.0, 100.0, 360.0, 170.0), 60.0);
    let arrow = Outline::polygon([vec2(18.0, 0.0), vec2(-12.0, 12.0), vec2(-12.0, -12.0)]);
    let lap = Tween::follow_turning(&track, 4.0).forever();
    cx.add(ShapeSprite::new(track).with_stroke(Stroke::new(2.0, MIST)));
    cx.add(ShapeSprite::new(arrow).with_fill(SKY).with_animation(lap));

    let swell = Tween::scale_by(Vec2::splat(1.6), 0.5).alongside(Tween::tint_to(AMBER, 0.5)).yoyo();
    let routine =
        Tween::rotate_by(PI, 0.8).eased(Easing::BackInOut).then(swell).then(Tween::shake(8.0, 0.6));
    let tile = ShapeSprite::new(Outline::rect(Anchor::CENTER.place(Vec2::splat(50.0))))
        .with_fill(Color::WHITE);
    cx.add(tile.at(vec2(720.0, 185.0)).with_animation(routine.forever()));
}

/// Springs to wherever the screen is touched.
struct Puppy {
    shape: ShapeSprite,
}

#[entity(extends(shape: ShapeSprite), implements(Touchable))]
impl Entity for Puppy {}

impl Touchable for Puppy {
    fn on_touch(&mut self, touch: &Touch, _: &mut Context) -> Propagation {
        self.add_animation(
            Spring::move_to(touch.world_position()).with_frequency(2.0).with_damping(0.35),
        );
        Propagation::Stop
    }

    fn hit_shape(&self) -> HitShape {
        HitShape::Everywhere
    }
}

struct Playground;

impl Screen for Playground {
    fn on_enter(&mut self, cx: &mut Context) {
        cx.set_background(Color::hex(0x1d2340));
        add_easings(cx);
        add_traveller(cx);
        cx.add(Puppy { shape: dot(24.0, Color::hex(0xe8685a)) }.at(vec2(720.0, 400.0)));
        let help = TextSprite::new("Touch: spring    S: slow motion    Space: next screen");
        cx.add_to(cx.hud(), help.at(vec2(480.0, 30.0)));
    }

    fn update(&mut self, cx: &mut Context) {
        cx.set_time_scale(cx.root(), if cx.keyboard().is_down(Key::S) { 0.2 } else { 1.0 });
        if cx.keyboard().was_pressed(Key::Space) {
            cx.with_transition(SlideIn::from_side(Anchor::RIGHT, 0.6)).replace_screen(Self);
        }
    }
}

fn main() -> footlight::Result<()> {
    App::new("Tweens", Playground).run_with(Flags::from_args())
}
