//! Footlight's side: ordinary game code, with one boxed entity and one handler for each sprite.

use footlight::prelude::*;

use crate::workload::{
    self, Body, DT, FONT_SIZE, HEIGHT, Job, SPRITE_SIDE, Stopwatch, WIDTH, Workload,
};

pub fn play(job: Job) -> footlight::Result<()> {
    let flags =
        Flags::parse(["--frames", &job.frames.to_string(), "--screenshot", &job.screenshot])?;
    let field = Field {
        workload: job.workload,
        frame: 0,
        labels: Vec::new(),
        words: String::new(),
        stopwatch: Stopwatch::default(),
    };
    App::new("Footlight", field).with_size(vec2(WIDTH, HEIGHT)).run_with(flags)
}

struct Field {
    workload: Workload,
    frame: usize,
    labels: Vec<Handle<TextSprite>>,
    words: String,
    stopwatch: Stopwatch,
}

impl Field {
    /// Each step of the churn is an event of its own, so that what was removed is gone, and its memory free, before the next.
    fn add_sprites(&self, cx: &mut Context) {
        let image = |number| {
            Image::from_fn(SPRITE_SIDE, SPRITE_SIDE, |x, y| {
                Color::from_bytes(workload::sprite_pixel(number, x, y))
            })
        };
        let (images, bodies) =
            (Vec::from_iter((0..self.workload.images()).map(image)), self.workload.bodies());
        let add = move |cx: &mut Context, body: &Body| {
            let mut sprite =
                ImageSprite::new(&images[usize::from(body.image)]).with_filter(Filter::Nearest);
            sprite.set_position(body.position.into());
            sprite.set_tint(Color::from_bytes(body.tint));
            if body.moves {
                sprite.set_animation(Tumble { velocity: body.velocity.into(), spin: body.spin });
            }
            let sprite = cx.add(sprite);
            cx.set_z(sprite, body.z.into());
            sprite
        };
        let mut sprites = Vec::from_iter(bodies.iter().map(|body| add(cx, body)));
        let mut steps = self
            .workload
            .churn()
            .into_iter()
            .flat_map(|round| [(false, round.clone()), (true, round)]);
        cx.listen_to(cx.root(), 0, move |_: &mut NextStep, cx| {
            match steps.next() {
                Some((false, round)) => {
                    round.into_iter().for_each(|index| _ = cx.remove(sprites[index]))
                }
                Some((true, round)) => {
                    round.into_iter().for_each(|index| sprites[index] = add(cx, &bodies[index]))
                }
                None => return Propagation::Stop,
            }
            cx.send(cx.root(), NextStep);
            Propagation::Stop
        });
        cx.send(cx.root(), NextStep);
    }

    fn add_labels(&mut self, cx: &mut Context) {
        let font = Font::from_bytes("DejaVu Sans Mono", dejavu::sans_mono::regular())
            .expect("it is a font");
        for (number, body) in self.workload.bodies().into_iter().enumerate() {
            workload::write_label(&mut self.words, number, 0);
            let label =
                TextSprite::new(&self.words).with_font(&font).with_font_size(FONT_SIZE.into());
            self.labels.push(
                cx.add(
                    label
                        .with_anchor(Anchor::TOP_LEFT)
                        .with_color(Color::from_bytes(body.tint))
                        .at(body.position.into()),
                ),
            );
        }
    }
}

impl Screen for Field {
    fn on_enter(&mut self, cx: &mut Context) {
        if self.workload == Workload::Labels { self.add_labels(cx) } else { self.add_sprites(cx) }
    }

    fn update(&mut self, cx: &mut Context) {
        self.stopwatch.lap();
        self.frame += 1;
        if let Some(corner) = self.workload.camera_corner(self.frame) {
            cx.camera_mut().position = Vec2::from(corner) + vec2(WIDTH, HEIGHT) / 2.0;
        }
        for (number, &label) in self.labels.iter().enumerate() {
            if workload::write_label(&mut self.words, number, self.frame) {
                cx[label].set_text(&self.words);
            }
        }
    }

    fn on_exit(&mut self, _: &mut Context) {
        self.stopwatch.print();
    }
}

struct NextStep;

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
