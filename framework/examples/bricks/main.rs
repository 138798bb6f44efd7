//! A whole game: clear the wall before you run out of lives. docs/tutorial.md walks through it.

use footlight::prelude::*;

const SIZE: Vec2 = vec2(360.0, 640.0);
const PADDLE: Vec2 = vec2(80.0, 14.0);
const BRICK: Vec2 = vec2(52.0, 20.0);
const SPEED: f32 = 420.0;

struct Hit;
struct Scored;
struct BallLost;

struct Paddle {
    sprite: ShapeSprite,
}

#[entity(extends(sprite: ShapeSprite), implements(Transformable, Touchable))]
impl Entity for Paddle {
    fn on_attach(&mut self, cx: &mut Context) {
        cx.attach(cx.me(), Collider::new(Shape::rect(self.bounds())).solid());
    }

    fn update(&mut self, cx: &mut Context) -> Activity {
        self.move_by(cx.controls().direction("move") * SPEED * cx.dt());
        Activity::Awake // Stay awake, to read the keys in every frame.
    }
}

#[inherit]
impl Transformable for Paddle {
    // Every move ends up here, so neither a key nor a finger can take it off its rail.
    fn set_transform(&mut self, mut transform: Transform) {
        let x = transform.position.x.clamp(PADDLE.x / 2.0, SIZE.x - PADDLE.x / 2.0);
        transform.position = vec2(x, 550.0);
        self.sprite.set_transform(transform);
    }
}

impl Touchable for Paddle {
    fn hit_shape(&self) -> HitShape {
        HitShape::Everywhere // So that the finger need not hide the paddle.
    }

    fn on_touch(&mut self, touch: &Touch, _: &mut Context) -> Propagation {
        self.set_position(touch.world_position());
        Propagation::Stop
    }
}

struct Brick {
    sprite: ShapeSprite,
}

#[entity(extends(sprite: ShapeSprite))]
impl Entity for Brick {
    fn on_attach(&mut self, cx: &mut Context) {
        cx.attach(cx.me(), Collider::new(Shape::rect(self.bounds())).solid());
        self.listen(cx, 0, |brick, Hit, cx| {
            let sparks = ParticleEmitter::new(Image::from_fn(6, 6, |_, _| brick.tint()));
            let sparks = sparks.with_burst(16).with_speed(40.0..160.0).with_lifetime(0.2..0.5);
            cx.add(sparks.removed_when_done().at(brick.position()));
            cx.remove(cx.me());
            cx.broadcast(Scored);
        });
    }
}

struct Ball {
    body: MovingEntity<ShapeSprite>,
}

#[entity(extends(body: MovingEntity<ShapeSprite>))]
impl Entity for Ball {
    fn on_attach(&mut self, cx: &mut Context) {
        self.body.on_attach(cx);
        // A box meets every corner squarely, so the ball can never be turned to fly level.
        cx.attach(cx.me(), Collider::new(Shape::rect(self.bounds())));
        self.listen(cx, 0, |ball, bump: &mut Bump, cx| match cx.get(bump.solid.cast::<Paddle>()) {
            Some(paddle) => {
                let aim = (ball.position().x - paddle.position().x) / (PADDLE.x / 2.0);
                ball.motion_mut().velocity = vec2(aim, -1.0).normalize() * SPEED;
            }
            None => cx.send(bump.solid, Hit),
        });
    }

    fn update(&mut self, cx: &mut Context) -> Activity {
        if self.position().y > SIZE.y {
            cx.remove(cx.me());
            cx.broadcast(BallLost);
        }
        Activity::Awake
    }
}

fn serve(cx: &mut Context) {
    let bouncing = Slide::new().with_restitution(1.0);
    let motion = Motion::new().with_velocity(vec2(0.0, SPEED / 3.0)).with_mover(bouncing);
    cx.add(Ball { body: MovingEntity::new(ShapeSprite::circle(7.0).at(SIZE / 2.0), motion) });
}

struct Scoreboard {
    label: TextSprite,
    score: u32,
    lives: usize,
}

#[entity(extends(label: TextSprite))]
impl Entity for Scoreboard {
    fn on_attach(&mut self, cx: &mut Context) {
        self.listen(cx, 0, |board, Scored, _| board.score += 10);
        self.listen(cx, 0, |board, BallLost, cx| {
            board.lives -= 1;
            serve(cx);
        });
    }

    // Hearing an event wakes it for one turn.
    fn update(&mut self, cx: &mut Context) -> Activity {
        self.label.set_text(format!("Score {}      {}", self.score, "♥".repeat(self.lives)));
        if self.lives == 0 || cx.count::<Brick>() == 0 {
            let verdict = if self.lives == 0 { "Game over" } else { "You win!" };
            cx.replace_screen(menu(format!("{verdict}\nScore {}", self.score)));
        }
        Activity::Asleep
    }
}

fn play(cx: &mut Context) {
    for side in [Vec2::NEG_X, Vec2::X, Vec2::NEG_Y] {
        let wall = cx.add(Sprite::new().at(side * SIZE));
        cx.attach(wall, Collider::new(Shape::rect(Anchor::TOP_LEFT.place(SIZE))).solid());
    }
    for (row, color) in [0xff5d73, 0xffb347, 0x6ee7a0, 0x5cc8ff].into_iter().enumerate() {
        for column in 0..6 {
            let place = vec2(40.0, 110.0) + vec2(column as f32, row as f32) * (BRICK + 4.0);
            let sprite = ShapeSprite::rect(BRICK, 5.0).with_tint(Color::hex(color));
            cx.add(Brick { sprite }.at(place));
        }
    }
    cx.add(Paddle { sprite: ShapeSprite::rect(PADDLE, 7.0) }.at(SIZE / 2.0));
    cx.add(Scoreboard { label: TextSprite::new(""), score: 0, lives: 3 }.at(vec2(180.0, 36.0)));
    cx.add(TextSprite::new("Drag, or press ← →").with_alpha(0.5).at(vec2(180.0, 604.0)));
    serve(cx);
}

fn menu(title: String) -> impl Screen {
    move |cx: &mut Context| {
        let column = cx.add(Layout::column().with_gap(32.0).at(SIZE / 2.0));
        cx.add_to(column, TextSprite::new(&title).with_font_size(40.0).with_align(Align::Center));
        let button = cx.add_to(column, Button::new("Play", |_, cx| cx.replace_screen(play)));
        cx.focus(button); // So that Enter presses it.
    }
}

fn app() -> App {
    App::new("Bricks", menu("Bricks".into()))
        .with_size(SIZE)
        .with_background(Color::hex(0x151a30))
        .with_controls(Controls::new().with_direction("move", [Input::ARROWS]))
}

fn main() -> footlight::Result<()> {
    app().run_with(Flags::from_args())
}

#[cfg(test)]
mod tests;
