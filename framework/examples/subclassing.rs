//! A chain of subclasses, `Sprite` → `Slab` → `Paddle` → `Pulsing<Paddle>`, each adding one thing.

use footlight::prelude::*;

const RAIL: Rect = Rect::new(280.0, 298.0, 400.0, 4.0);

/// Gives a `Sprite` something to draw.
struct Slab {
    sprite: Sprite,
    size: Vec2,
}

#[entity(extends(sprite: Sprite), implements(Renderable))]
impl Entity for Slab {}

#[inherit]
impl Renderable for Slab {
    fn render(&self, canvas: &mut Canvas) {
        canvas.rect(self.bounds(), Color::hex(0xffb347));
    }

    fn bounds(&self) -> Rect {
        Anchor::CENTER.place(self.size)
    }
}

/// Adds keys, and overrides one method so that nothing can move it off the rail.
struct Paddle {
    slab: Slab,
}

#[entity(extends(slab: Slab), implements(Transformable))]
impl Entity for Paddle {
    fn update(&mut self, cx: &mut Context) -> Activity {
        let heading = cx.controls().direction("walk");
        self.move_by(heading * 500.0 * cx.dt());
        Activity::Awake
    }
}

#[inherit]
impl Transformable for Paddle {
    fn set_transform(&mut self, transform: Transform) {
        let on_rail = vec2(transform.position.x.clamp(RAIL.min.x, RAIL.max.x), RAIL.center().y);
        self.slab.set_transform(transform.with_position(on_rail));
    }
}

/// Extends anything that is drawn, and calls its base's hook from its own.
struct Pulsing<T> {
    inner: T,
}

#[entity(extends(inner: T))]
impl<T: Renderable> Entity for Pulsing<T> {
    fn update(&mut self, cx: &mut Context) -> Activity {
        self.inner.update(cx);
        self.set_alpha(0.8 + 0.2 * (cx.elapsed() * 4.0).sin() as f32);
        Activity::Awake
    }
}

fn enter(cx: &mut Context) {
    cx.set_background(Color::hex(0x1d2340));
    let slab = |size| Slab { sprite: Sprite::new(), size };
    cx.add(slab(RAIL.size()).at(RAIL.center()).with_alpha(0.3));

    let paddle = Paddle { slab: slab(vec2(120.0, 24.0)) };
    cx.add(Pulsing { inner: paddle }.at(vec2(480.0, 0.0)));
    cx.add(
        TextSprite::new("Arrow keys push the paddle. It stays on its rail.").at(vec2(480.0, 40.0)),
    );
}

fn main() -> footlight::Result<()> {
    let controls = Controls::new().with_direction("walk", [Input::ARROWS]);
    App::new("Subclassing", enter).with_controls(controls).run_with(Flags::from_args())
}
