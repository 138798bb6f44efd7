//! One emitter that keeps 100,000 particles alive, each of which falls, spins, shrinks and changes colour.

use footlight::prelude::*;

use crate::workload::{self, HEIGHT, Job, SPRITE_SIDE, Stopwatch, WIDTH};

const ALIVE: f32 = 100_000.0;
const LIFETIME: f32 = 1.5;

pub fn play(job: Job) -> footlight::Result<()> {
    let flags =
        Flags::parse(["--frames", &job.frames.to_string(), "--screenshot", &job.screenshot])?;
    App::new("Particles", Fountain::default()).with_size(vec2(WIDTH, HEIGHT)).run_with(flags)
}

#[derive(Default)]
struct Fountain {
    stopwatch: Stopwatch,
}

impl Screen for Fountain {
    fn on_enter(&mut self, cx: &mut Context) {
        let image = Image::from_fn(SPRITE_SIDE, SPRITE_SIDE, |x, y| {
            Color::from_bytes(workload::sprite_pixel(0, x, y))
        });
        let emitter = ParticleEmitter::new(image)
            .with_filter(Filter::Nearest)
            .with_rate(ALIVE / LIFETIME)
            .within(Shape::rect(Rect::new(0.0, 0.0, WIDTH, HEIGHT)))
            .with_lifetime(LIFETIME - 0.5..LIFETIME + 0.5)
            .with_speed(0.0..100.0)
            .with_spin(-2.0..2.0)
            .with_gravity(vec2(0.0, 20.0))
            .with_drag(0.5)
            .with_size_over_life([(0.0, 1.2), (1.0, 0.8)])
            .with_color_over_life([(0.0, Color::WHITE), (1.0, Color::hex(0xff8000))]);
        cx.add(emitter);
        // It is full within the frames that are not timed.
        cx.set_time_scale(cx.root(), 48.0);
        cx.after(0.06, |cx| cx.set_time_scale(cx.root(), 1.0));
    }

    fn update(&mut self, _: &mut Context) {
        self.stopwatch.lap();
    }

    fn on_exit(&mut self, cx: &mut Context) {
        let alive: usize = cx.all::<ParticleEmitter>().map(|(_, emitter)| emitter.count()).sum();
        assert!((alive as f32 / ALIVE - 1.0).abs() < 0.01, "{alive} particles are alive");
        self.stopwatch.print();
    }
}
