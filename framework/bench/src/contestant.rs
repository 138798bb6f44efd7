//! Footlight's side: ordinary game code, with one boxed entity and one handler for each sprite.

use footlight::prelude::*;

use crate::workload::{self, DT, HEIGHT, Job, SPRITE_SIDE, Stopwatch, WIDTH, Workload};

pub fn play(job: Job) -> footlight::Result<()> {
    let flags =
        Flags::parse(["--frames", &job.frames.to_string(), "--screenshot", &job.screenshot])?;
    let field = Field { workload: job.workload, frame: 0, stopwatch: Stopwatch::default() };
    App::new("Footlight", field).with_size(WIDTH, HEIGHT).run_with(flags)
}

struct Field {
    workload: Workload,
    frame: usize,
    stopwatch: Stopwatch,
}

impl Screen for Field {
    fn on_enter(&mut self, cx: &mut Context) {
        let image = Image::from_fn(SPRITE_SIDE, SPRITE_SIDE, |x, y| {
            Color::from_bytes(workload::sprite_pixel(x, y))
        });
        for body in self.workload.bodies() {
            let mut sprite = ImageSprite::new(&image).with_filter(Filter::Nearest);
            sprite.set_position(body.position.into());
            sprite.set_tint(Color::from_bytes(body.tint));
            if self.workload == Workload::Moving {
                sprite.set_animation(Tumble { velocity: body.velocity.into(), spin: body.spin });
            }
            cx.add(sprite);
        }
    }

    fn update(&mut self, cx: &mut Context) {
        self.stopwatch.lap();
        self.frame += 1;
        if self.workload == Workload::World {
            cx.camera_mut().position =
                Vec2::from(workload::camera_corner(self.frame)) + vec2(WIDTH, HEIGHT) / 2.0;
        }
    }

    fn on_exit(&mut self, _: &mut Context) {
        println!("{}", self.stopwatch.median_milliseconds());
    }
}

struct Tumble {
    velocity: Vec2,
    spin: f32,
}

impl AnimationHandler for Tumble {
    fn advance(&mut self, target: &mut dyn Animatable, _: &mut Tick) -> Progress {
        let body = target.expect::<dyn Transformable>();
        let Vec2 { x, y } = body.position();
        body.set_position(vec2(
            workload::moved(x, self.velocity.x, WIDTH),
            workload::moved(y, self.velocity.y, HEIGHT),
        ));
        body.rotate(self.spin * DT);
        Progress::Running
    }
}
