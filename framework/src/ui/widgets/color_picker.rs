use glam::{Vec2, Vec3, Vec4, vec2, vec3, vec4};

use super::{Handler, stop_if};
use crate::color::Color;
use crate::draw::{Canvas, Mesh, Vertex};
use crate::geometry::{Anchor, Rect};
use crate::input::{Side, TouchPhase};
use crate::scene::{Context, Entity, EntityExt, Propagation, Renderable, Touch, Touchable};
use crate::ui::widget::{BUILT_IN, fill_disc, widget_builders};
use crate::ui::{Accessible, Description, Role, Widget, WidgetInput, focus};
use crate::{entity, inherit};

/// In controls' heights.
const STRIP_HEIGHT: f32 = 0.6;
const KEY_STEP: f32 = 1.0 / 24.0;
/// The places in `channels`, in the order that keys go through them.
const SATURATION: usize = 0;
const VALUE: usize = 1;
const HUE: usize = 2;
const ALPHA: usize = 3;

/// A [`Widget`] that picks a colour: a square of saturation and brightness, over strips of hue and opacity.
///
/// Up and down choose among those four, and left and right change the one that is chosen.
///
/// ```
/// # use footlight::{ColorPicker, prelude::*};
/// let sky = ColorPicker::new(Color::hex(0x2f7fe0), |picker, cx| cx.set_background(picker.color()));
/// assert_eq!(sky.color(), Color::hex(0x2f7fe0));
/// ```
#[derive(Debug)]
pub struct ColorPicker {
    widget: Widget,
    color: Color,
    /// Each from 0 to 1. They are kept beside the colour, since a grey has no hue.
    channels: Vec4,
    chosen_channel: usize,
    on_change: Handler<Self>,
}

impl ColorPicker {
    /// `on_change` hears what the player does, and not [`set_color`](Self::set_color).
    pub fn new(color: Color, on_change: impl FnMut(&mut Self, &mut Context) + 'static) -> Self {
        let mut picker = Self {
            widget: Widget::focusable(),
            color,
            channels: Vec4::ZERO,
            chosen_channel: SATURATION,
            on_change: Handler::new(on_change),
        };
        picker.set_color(color);
        picker
    }

    widget_builders!();

    /// The colour.
    pub fn color(&self) -> Color {
        self.color
    }

    /// Sets the colour.
    pub fn set_color(&mut self, color: Color) {
        let own = vec4(color.r, color.g, color.b, color.a)
            .map(|part| if part > 0.0 { part.min(1.0) } else { 0.0 });
        let rgb = own.truncate();
        let (value, chroma, most) =
            (rgb.max_element(), rgb.max_element() - rgb.min_element(), rgb.max_position());
        let sixths = 2.0 * most as f32 + (rgb[(most + 1) % 3] - rgb[(most + 2) % 3]) / chroma;
        let hue = if chroma > 0.0 { (sixths / 6.0).rem_euclid(1.0) } else { self.channels[HUE] };
        let saturation = if value > 0.0 { chroma / value } else { self.channels[SATURATION] };
        (self.color, self.channels) = (color, vec4(saturation, value, hue, own.w));
    }

    /// The square, and the strips of hue and opacity.
    fn areas(&self) -> [Rect; 3] {
        let (all, gap) = (self.bounds().grown(-self.knob_radius()), self.theme().gap);
        let height = STRIP_HEIGHT * self.theme().control_size;
        let alpha = Rect { min: vec2(all.min.x, all.max.y - height), ..all };
        let hue = alpha.moved_by(vec2(0.0, -height - gap));
        [Rect { max: vec2(all.max.x, hue.min.y - gap), ..all }, hue, alpha]
    }

    fn knob_radius(&self) -> f32 {
        self.theme().control_size / 6.0
    }

    fn choose(&mut self, channels: Vec4, cx: &mut Context) {
        let channels = channels.clamp(Vec4::ZERO, Vec4::ONE);
        if channels != self.channels && channels.is_finite() {
            (self.channels, self.color) = (channels, color_of(channels));
            Handler::call(self, |picker| &mut picker.on_change, cx);
            self.send_signal(self.color, cx);
        }
    }

    fn on_input(&mut self, input: &mut WidgetInput, cx: &mut Context) -> Propagation {
        let WidgetInput::Move(side) = *input else { return Propagation::Continue };
        if let Side::Left | Side::Right = side {
            self.choose(
                self.channels + Vec4::AXES[self.chosen_channel] * KEY_STEP * side.vector().x,
                cx,
            );
            return Propagation::Stop;
        }
        let next = self
            .chosen_channel
            .checked_add_signed(side.vector().y as isize)
            .filter(|next| *next <= ALPHA);
        stop_if(next.map(|next| self.chosen_channel = next).is_some())
    }
}

fn color_of(channels: Vec4) -> Color {
    let pure = (vec3(5.0, 3.0, 1.0) + 6.0 * channels[HUE])
        .map(|sixths| 1.0 - (sixths % 6.0).min(4.0 - sixths % 6.0).clamp(0.0, 1.0));
    let rgb = Vec3::ONE.lerp(pure, channels[SATURATION]) * channels[VALUE];
    Color::rgba(rgb.x, rgb.y, rgb.z, channels[ALPHA])
}

/// The colours are those of the top left, the top right, the bottom right and the bottom left.
fn draw_gradient(canvas: &mut Canvas, area: Rect, colors: [Color; 4]) {
    let corners = [Anchor::TOP_LEFT, Anchor::TOP_RIGHT, Anchor::BOTTOM_RIGHT, Anchor::BOTTOM_LEFT];
    let vertices = corners
        .into_iter()
        .zip(colors)
        .map(|(corner, color)| Vertex::new(area.point(corner), color));
    canvas.mesh(&Mesh::new(vertices, [[0, 1, 2], [0, 2, 3]]));
}

/// One of so many side by side.
fn slice(area: Rect, number: usize, count: usize) -> Rect {
    let [left, right] =
        [number, number + 1].map(|edge| area.min.x + area.size().x * edge as f32 / count as f32);
    Rect { min: vec2(left, area.min.y), max: vec2(right, area.max.y) }
}

#[entity(extends(widget: Widget), implements(Renderable, Touchable, Accessible))]
impl Entity for ColorPicker {
    fn on_attach(&mut self, cx: &mut Context) {
        self.widget.on_attach(cx);
        self.widget.keep_size(Vec2::splat(4.0), cx);
        self.listen(cx, BUILT_IN, Self::on_input);
    }
}

#[inherit]
impl Renderable for ColorPicker {
    fn render(&self, canvas: &mut Canvas) {
        self.paint(canvas, |canvas, theme| {
            let ([square, hues, alphas], pure) =
                (self.areas(), |hue| color_of(vec4(1.0, 1.0, hue, 1.0)));
            let across = |from, to| [from, to, to, from];
            draw_gradient(canvas, square, across(Color::WHITE, pure(self.channels[HUE])));
            draw_gradient(
                canvas,
                square,
                [Color::TRANSPARENT, Color::TRANSPARENT, Color::BLACK, Color::BLACK],
            );
            for sixth in 0..6 {
                draw_gradient(
                    canvas,
                    slice(hues, sixth, 6),
                    across(pure(sixth as f32 / 6.0), pure((sixth + 1) as f32 / 6.0)),
                );
            }
            (0..12).for_each(|bar| {
                canvas.rect(slice(alphas, bar, 12), Color::hex([0x666666, 0x999999][bar % 2]))
            });
            draw_gradient(
                canvas,
                alphas,
                across(self.color.with_alpha(0.0), self.color.with_alpha(1.0)),
            );

            let [saturation, value, hue, alpha] = self.channels.to_array();
            let knobs = [(square, saturation, 1.0 - value), (hues, hue, 0.5), (alphas, alpha, 0.5)];
            for (number, (area, x, y)) in knobs.into_iter().enumerate() {
                let center = area.point(Anchor::new(x, y));
                if self.shows_focus() && number == self.chosen_channel.saturating_sub(1) {
                    // A line shows the way that keys will move it.
                    let way = if self.chosen_channel == VALUE { Vec2::Y } else { Vec2::X }
                        * 2.0
                        * self.knob_radius();
                    canvas.line(
                        center - way,
                        center + way,
                        2.0 * theme.line_width(),
                        theme.text_color,
                    );
                }
                fill_disc(canvas, center, self.knob_radius(), theme.text_color);
                let inside = if number == 1 { pure(hue) } else { self.color.with_alpha(1.0) };
                fill_disc(canvas, center, self.knob_radius() - theme.line_width(), inside);
            }
        });
    }
}

impl Touchable for ColorPicker {
    fn on_touch(&mut self, touch: &Touch, cx: &mut Context) -> Propagation {
        let (areas, point) = (self.areas(), touch.position());
        if touch.phase() == TouchPhase::Down {
            focus::follow_touch(cx, false);
            let passed = areas[..2]
                .iter()
                .filter(|area| point.y > area.max.y + self.theme().gap / 2.0)
                .count();
            self.chosen_channel = [SATURATION, HUE, ALPHA][passed];
        }
        if self.is_enabled() && touch.phase() != TouchPhase::Cancel {
            let (area, mut channels) =
                (areas[self.chosen_channel.saturating_sub(1)], self.channels);
            let fraction = (point - area.min) / area.size();
            match self.chosen_channel {
                SATURATION | VALUE => {
                    (channels[SATURATION], channels[VALUE]) = (fraction.x, 1.0 - fraction.y)
                }
                strip => channels[strip] = fraction.x,
            }
            self.choose(channels, cx);
        }
        Propagation::Stop
    }

    fn keeps(&self, _: &Touch) -> bool {
        self.is_enabled()
    }
}

impl Accessible for ColorPicker {
    fn describe(&self) -> Description {
        Description::new(Role::ColorPicker, "")
            .with_value(format_args!("#{:08x}", u32::from_be_bytes(self.color.to_bytes())))
    }
}

#[cfg(feature = "prefab")]
mod kind {
    use super::*;
    use crate::inspect::{Inspect, KindBuilder, fields};

    impl Inspect for ColorPicker {
        fn kind() -> KindBuilder<Self> {
            let kind = KindBuilder::new(|_| {
                Ok(Self { on_change: Handler::NONE, ..Self::new(Color::WHITE, |_, _| {}) })
            });
            fields!(kind.base(|picker| &picker.widget, |picker| &mut picker.widget).focusable(), |picker| {
                /// The colour.
                param color: Color = Color::WHITE => picker.color, picker.set_color(color);
                /// The name of the signal that it broadcasts, with that, when the player has changed it.
                param signal: Option<String> => picker.widget.signal;
            })
            .closure("on_change", |picker| picker.on_change.is_set())
            .entity()
        }
    }
}
