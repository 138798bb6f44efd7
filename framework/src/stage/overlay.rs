//! The debug overlay. It only reads, so a game runs the same with it or without.

use std::collections::VecDeque;

use glam::{Vec2, vec2};

use super::StageEvent;
use crate::color::Color;
use crate::draw::{Canvas, DrawList, FrameStats};
use crate::geometry::Rect;
use crate::input::Key;
use crate::scene::{Inspection, Profiler, Scene};
use crate::text::{Font, TextLayout};

const FRAMES_KEPT: usize = 120;
/// The costs are means of so many frames, so that they can be read.
const FRAMES_PROFILED: u32 = 30;
const COSTS_SHOWN: usize = 8;
/// In density-independent pixels.
const FONT_SIZE: f32 = 13.0;
const MARGIN: f32 = 6.0;
const CHART: Vec2 = vec2(240.0, 34.0);
/// A frame of this length fills the chart, and one of half of it counts as slow.
const CHART_SECONDS: f32 = 0.04;
/// The map of overdraw, against the screen.
const MAP_SHARE: f32 = 0.25;

const BOUNDS: Color = Color::hex(0x3fa9ff);
const HIT_SHAPES: Color = Color::hex(0x44ff66);
const POINTED: Color = Color::hex(0xffdd33);
const SLOW: Color = Color::hex(0xff5544);

/// Most of the overlay is reached only through one of these, so a release with none is built without it.
#[derive(Clone, Copy)]
pub(crate) struct DebugKey {
    key: Key,
    profile: fn(&mut Overlay, &mut Profiler),
    paint: fn(&Overlay, &Scene, &mut DrawList),
}

impl DebugKey {
    pub fn new(key: Key) -> Self {
        Self { key, profile: Overlay::profile, paint: Overlay::paint }
    }
}

pub(super) struct Overlay {
    key: Option<DebugKey>,
    is_key_down: bool,
    is_shown: bool,
    pointer: Option<Vec2>,
    frame_times: VecDeque<f32>,
    /// In seconds. Without one, no costs are shown.
    pub clock: Option<fn() -> f64>,
    frames_profiled: u32,
    /// Milliseconds a frame, the largest first.
    costs: Vec<(String, f64)>,
}

impl Overlay {
    pub fn new(key: Option<DebugKey>) -> Self {
        Self {
            key,
            is_key_down: false,
            is_shown: false,
            pointer: None,
            frame_times: VecDeque::with_capacity(FRAMES_KEPT),
            clock: None,
            frames_profiled: 0,
            costs: Vec::new(),
        }
    }

    pub fn follow(&mut self, event: &StageEvent) {
        let own = self.key.map(|debug| debug.key);
        match *event {
            StageEvent::KeyDown(key) if Some(key) == own => {
                self.is_shown ^= !std::mem::replace(&mut self.is_key_down, true)
            }
            StageEvent::KeyUp(key) if Some(key) == own => self.is_key_down = false,
            StageEvent::Pause => self.is_key_down = false,
            StageEvent::Touch { pixel, .. } | StageEvent::Hover(pixel) => {
                self.pointer = Some(pixel)
            }
            _ => {}
        }
    }

    /// Called as a frame begins. There is a profiler only while the overlay is shown.
    pub fn count_frame(&mut self, dt: f32, profiler: &mut Option<Box<Profiler>>) {
        self.frame_times.truncate(FRAMES_KEPT - 1);
        self.frame_times.push_front(dt);
        let Some((debug, clock)) = self.key.zip(self.clock).filter(|_| self.is_shown) else {
            (*profiler, self.frames_profiled, self.costs) = (None, 0, Vec::new());
            return;
        };
        (debug.profile)(self, profiler.get_or_insert_with(|| Box::new(Profiler::new(clock))));
    }

    fn profile(&mut self, profiler: &mut Profiler) {
        if self.frames_profiled == FRAMES_PROFILED {
            let per_frame = |(name, seconds)| (name, seconds * 1e3 / f64::from(FRAMES_PROFILED));
            let totals = profiler.take_totals().into_iter().take(COSTS_SHOWN);
            (self.costs, self.frames_profiled) = (totals.map(per_frame).collect(), 0);
        }
        self.frames_profiled += 1;
    }

    pub fn draw(&self, scene: &Scene, list: &mut DrawList) {
        if let Some(debug) = self.key.filter(|_| self.is_shown) {
            (debug.paint)(self, scene, list);
        }
    }

    fn paint(&self, scene: &Scene, list: &mut DrawList) {
        let (found, stats, viewport) =
            (scene.inspect(self.pointer), list.stats(), scene.viewport());
        let (unit, safe) =
            (viewport.density(), viewport.safe_area().transformed(viewport.screen_to_pixels()));
        let layout = |text: &str| TextLayout::new(Font::default(), text, FONT_SIZE * unit);
        let (caption, overdraw) =
            (layout(&format!("overdraw {:.1}×", list.overdraw())), list.overdraw_map());
        let mut text = layout(&self.report(&found, stats));
        text.set_max_width(Some(safe.size().x - 2.0 * MARGIN * unit));
        let map_size = list.screen().size() * MAP_SHARE;
        let map_corner = safe.max - MARGIN * unit;
        let map = Rect::from_corners(map_corner - map_size, map_corner);
        list.draw_in_pixels(|canvas, _| {
            found
                .bounds
                .iter()
                .for_each(|outline| trace(canvas, outline, unit, BOUNDS.with_alpha(0.6)));
            found.hit_shapes.iter().for_each(|outline| trace(canvas, outline, unit, HIT_SHAPES));
            found.pointed.iter().for_each(|pointed| trace(canvas, &pointed.1, 2.0 * unit, POINTED));

            let (corner, chart) = (safe.min + MARGIN * unit, CHART * unit);
            let size = vec2(text.size().x.max(chart.x), text.size().y + chart.y);
            canvas.rect(
                Rect::from_corners(corner, corner + size).grown(MARGIN * unit),
                Color::BLACK.with_alpha(0.75),
            );
            canvas.text(&text, corner, Color::WHITE);
            for (age, dt) in self.frame_times.iter().enumerate() {
                let (width, fill) = (chart.x / FRAMES_KEPT as f32, (dt / CHART_SECONDS).min(1.0));
                let foot = corner + vec2(chart.x - age as f32 * width, size.y);
                canvas.rect(
                    Rect::from_corners(foot, foot - vec2(width, fill * chart.y)),
                    if fill > 0.5 { SLOW } else { HIT_SHAPES },
                );
            }
            let title_corner = vec2(map.max.x, map.min.y - unit);
            let title = Rect::from_corners(title_corner - caption.size(), title_corner);
            canvas.rect(title.grown(unit), Color::BLACK.with_alpha(0.75));
            canvas.text(&caption, title.min, Color::WHITE);
            canvas.rect(map.grown(unit), Color::WHITE);
        });
        list.push_overdraw_map(&overdraw, map);
    }

    fn report(&self, found: &Inspection, stats: FrameStats) -> String {
        let milliseconds = self.frame_times.iter().map(|time| 1000.0 * time);
        let mean = milliseconds.clone().sum::<f32>() / self.frame_times.len().max(1) as f32;
        let FrameStats { batches, quads, triangles, entities_drawn, .. } = stats;
        let Inspection { awake, asleep, pointed, .. } = found;
        let cost =
            |(name, milliseconds): &(String, f64)| format!("  {milliseconds:.2} ms {name}\n");
        let heading = self.clock.map(|_| "where the time goes:\n".to_owned());
        let costs = String::from_iter(heading.into_iter().chain(self.costs.iter().map(cost)));
        format!(
            "frame {mean:.1} ms, worst {:.1} ms\n\
             draw calls {batches}, quads {quads}, triangles {triangles}\n\
             awake {awake}, asleep {asleep}, on screen {entities_drawn}\n{costs}{}",
            milliseconds.fold(0.0, f32::max),
            pointed.as_ref().map_or("nothing under the pointer", |pointed| &pointed.0),
        )
    }
}

fn trace(canvas: &mut Canvas, corners: &[Vec2], width: f32, color: Color) {
    for (from, to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
        canvas.line(*from, *to, width, color);
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;
    use crate::prelude::*;
    use crate::stage::Stage;

    #[test]
    fn the_report_counts_and_names() {
        let mut stage =
            Stage::from(App::new("Two", |cx: &mut Context| {
                let tile = || ImageSprite::new(Image::from_fn(20, 20, |_, _| Color::WHITE));
                cx.add(tile().at(vec2(50.0, 50.0)).with_animation(animate(
                    |_: &mut ImageSprite, _: &mut Tick| Progress::Running,
                )));
                let bell = cx.add(TouchButton::new(tile().at(vec2(55.0, 50.0)), |_, _| {}));
                cx.set_name(bell, "bell");
                cx.add(tile().at(vec2(-500.0, 0.0)));
            }));
        [0.01, 0.03].into_iter().for_each(|dt| stage.advance(dt));
        let stats = stage.draw().stats();
        let found = stage.scene().unwrap().inspect(Some(vec2(52.0, 50.0)));
        let report = stage.overlay.report(&found, stats);
        let lines = Vec::from_iter(report.lines());
        assert_eq!(
            lines[..3],
            [
                "frame 20.0 ms, worst 30.0 ms",
                "draw calls 1, quads 2, triangles 0",
                "awake 1, asleep 2, on screen 2"
            ]
        );
        assert!(lines[3].ends_with(r#"TouchButton<ImageSprite> "bell" [Transformable, Renderable, Animatable, Touchable]"#), "{report}");
    }

    thread_local!(static NOW: Cell<f64> = const { Cell::new(0.0) });

    fn spend(milliseconds: f64) {
        NOW.set(NOW.get() + milliseconds / 1e3);
    }

    struct Wolf;
    struct Hunger;
    struct Howl;

    #[entity]
    impl Entity for Wolf {
        fn update(&mut self, cx: &mut Context) -> Activity {
            spend(2.0);
            cx.send_now(cx.root(), Howl).unwrap();
            Activity::Awake
        }
    }

    impl Component for Hunger {
        fn update(&mut self, _: &mut dyn Entity, cx: &mut Context) -> Activity {
            spend(1.0);
            cx.profile_as("hunting");
            spend(0.25);
            Activity::Awake
        }
    }

    #[test]
    fn a_frames_time_is_charged_to_the_types_that_spend_it() {
        let pack = App::new("Pack", |cx: &mut Context| {
            let wolves = [(); 3].map(|()| cx.add(Wolf));
            cx.attach(wolves[0], Hunger);
            cx.add(Sprite::new().with_animation(animate(|_: &mut Sprite, tick: &mut Tick| {
                tick.profile("swaying", |_| spend(0.75));
                spend(0.5);
                Progress::Running
            })));
            let bell = cx.add(Sprite::new());
            cx.lend(bell, |_, cx| cx.listen_to(cx.root(), 0, |_: &mut Howl, _| spend(0.5)));
        });
        let mut stage = Stage::from(pack.with_debug_key(Some(Key::F3)));
        stage.set_overlay_clock(|| NOW.get());
        stage.send(StageEvent::KeyDown(Key::F3));
        for _ in 0..FRAMES_PROFILED + 2 {
            stage.advance(0.02);
            spend(11.0);
        }
        let report = stage.overlay.report(&Inspection::default(), FrameStats::default());
        assert_eq!(
            Vec::from_iter(report.lines().filter(|line| line.contains(" ms ")).map(str::trim)),
            [
                "11.00 ms (the GPU, and waiting for the display)",
                "6.00 ms Wolf",
                "2.00 ms Sprite",
                "1.00 ms Hunger",
                "0.75 ms swaying",
                "0.25 ms hunting"
            ]
        );
    }
}
