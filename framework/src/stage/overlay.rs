//! The debug overlay. It only reads, so a game runs the same with it or without.

use std::collections::VecDeque;

use glam::{Vec2, vec2};

use super::StageEvent;
use crate::color::Color;
use crate::draw::{Canvas, DrawList, FrameStats};
use crate::geometry::Rect;
use crate::input::Key;
use crate::scene::{Inspection, Scene};
use crate::text::{Font, TextLayout};

const FRAMES_KEPT: usize = 120;
/// In density-independent pixels.
const FONT_SIZE: f32 = 13.0;
const MARGIN: f32 = 6.0;
const CHART: Vec2 = vec2(240.0, 34.0);
/// A frame of this length fills the chart, and one of half of it counts as slow.
const CHART_SECONDS: f32 = 0.04;

const BOUNDS: Color = Color::hex(0x3fa9ff);
const HIT_SHAPES: Color = Color::hex(0x44ff66);
const POINTED: Color = Color::hex(0xffdd33);
const SLOW: Color = Color::hex(0xff5544);

pub(super) struct Overlay {
    key: Option<Key>,
    is_key_down: bool,
    is_shown: bool,
    pointer: Option<Vec2>,
    frame_times: VecDeque<f32>,
}

impl Overlay {
    pub fn new(key: Option<Key>) -> Self {
        Self {
            key,
            is_key_down: false,
            is_shown: false,
            pointer: None,
            frame_times: VecDeque::with_capacity(FRAMES_KEPT),
        }
    }

    pub fn follow(&mut self, event: &StageEvent) {
        match *event {
            StageEvent::KeyDown(key) if Some(key) == self.key => {
                self.is_shown ^= !std::mem::replace(&mut self.is_key_down, true)
            }
            StageEvent::KeyUp(key) if Some(key) == self.key => self.is_key_down = false,
            StageEvent::Pause => self.is_key_down = false,
            StageEvent::Touch { pixel, .. } | StageEvent::Hover(pixel) => {
                self.pointer = Some(pixel)
            }
            _ => {}
        }
    }

    pub fn count_frame(&mut self, dt: f32) {
        self.frame_times.truncate(FRAMES_KEPT - 1);
        self.frame_times.push_front(dt);
    }

    pub fn draw(&self, scene: &Scene, list: &mut DrawList) {
        if !self.is_shown {
            return;
        }
        let (found, stats, viewport) =
            (scene.inspect(self.pointer), list.stats(), scene.viewport());
        let (unit, safe) =
            (viewport.density(), viewport.safe_area().transformed(viewport.screen_to_pixels()));
        let mut text =
            TextLayout::new(Font::default(), &self.report(&found, stats), FONT_SIZE * unit);
        text.set_max_width(Some(safe.size().x - 2.0 * MARGIN * unit));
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
        });
    }

    fn report(&self, found: &Inspection, stats: FrameStats) -> String {
        let milliseconds = self.frame_times.iter().map(|time| 1000.0 * time);
        let mean = milliseconds.clone().sum::<f32>() / self.frame_times.len().max(1) as f32;
        let FrameStats { batches, quads, triangles, entities_drawn, .. } = stats;
        let Inspection { awake, asleep, pointed, .. } = found;
        format!(
            "frame {mean:.1} ms, worst {:.1} ms\n\
             draw calls {batches}, quads {quads}, triangles {triangles}\n\
             awake {awake}, asleep {asleep}, on screen {entities_drawn}\n{}",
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
        let report =
            stage.overlay.report(&stage.scene().unwrap().inspect(Some(vec2(52.0, 50.0))), stats);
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
}
