//! One row of a list, a tree or a menu.

use glam::{Vec2, vec2};

use crate::draw::Canvas;
use crate::geometry::Anchor;
use crate::input::{Side, TouchPhase};
use crate::scene::{Context, Entity, EntityExt, Propagation, Renderable, Touch, Touchable};
use crate::ui::widget::{BUILT_IN, draw_chevron};
use crate::ui::widgets::line::{draw_label, inside_padding, label};
use crate::ui::{Accessible, Description, Layout, Role, WidgetInput, focus};
use crate::{entity, inherit};

/// A level of a tree, in controls' heights.
const INDENT: f32 = 0.5;

pub(super) struct Row {
    layout: Layout,
    pub text: String,
    /// In a tree, how deep it is, and whether it is an open branch or a closed one.
    pub branch: Option<(usize, Option<bool>)>,
    pub is_selected: bool,
}

/// The event that tells a list what the player wants of one of its rows.
pub(super) struct RowInput {
    pub index: usize,
    pub wish: Wish,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Wish {
    Select,
    /// To open it, or to close it.
    Unfold(bool),
}

impl Row {
    pub fn new(index: usize, padding: f32, is_focusable: bool) -> Self {
        let mut layout = Layout::row().with_align(Anchor::LEFT).with_padding(padding);
        layout.slot = Some(index);
        layout.set_focusable(is_focusable);
        Self { layout, text: String::new(), branch: None, is_selected: false }
    }

    /// How far its text is from its start, and from the middle of its arrow.
    fn indent(&self) -> (f32, f32) {
        let step = INDENT * self.theme().control_size;
        (self.branch.map_or(0.0, |(depth, _)| (depth + 1) as f32 * step), 0.7 * step)
    }

    fn is_open(&self) -> Option<bool> {
        self.branch?.1
    }

    fn tell_list(&self, wish: Wish, cx: &mut Context) -> Propagation {
        if let Some((list, index)) = cx.parent(cx.me()).zip(self.slot) {
            cx.send(list, RowInput { index, wish });
        }
        Propagation::Stop
    }

    fn on_input(&mut self, input: &mut WidgetInput, cx: &mut Context) -> Propagation {
        match *input {
            WidgetInput::Activate => self.tell_list(Wish::Select, cx),
            WidgetInput::Move(side @ (Side::Left | Side::Right))
                if self.is_open() == Some((side == Side::Left) != self.is_mirrored()) =>
            {
                self.tell_list(Wish::Unfold(self.is_open() == Some(false)), cx)
            }
            _ => Propagation::Continue,
        }
    }
}

#[entity(extends(layout: Layout), implements(Renderable, Touchable, Accessible))]
impl Entity for Row {
    fn on_attach(&mut self, cx: &mut Context) {
        self.layout.on_attach(cx);
        self.listen(cx, BUILT_IN, Self::on_input);
    }
}

#[inherit]
impl Renderable for Row {
    fn render(&self, canvas: &mut Canvas) {
        self.paint(canvas, |canvas, theme| {
            let under_mouse =
                theme.text_color.with_alpha(if self.is_hovered() { 0.1 } else { 0.0 });
            let color = if self.is_selected { theme.accent } else { under_mouse };
            self.draw_part(canvas, "row", self.is_selected, self.bounds(), color);
            let (mut room, (indent, from_arrow)) =
                (inside_padding(self.bounds(), theme), self.indent());
            room.min.x = (room.min.x + indent).min(room.max.x);
            if let Some(is_open) = self.is_open() {
                let way = if is_open { Vec2::Y } else { Vec2::X };
                draw_chevron(
                    canvas,
                    vec2(room.min.x - from_arrow, 0.0) * self.flip(),
                    way * self.flip(),
                    theme,
                );
            }
            draw_label(
                canvas,
                &label(&self.text, theme),
                self.flipped(room),
                self.start(),
                theme.text_color,
            );
        });
    }
}

impl Touchable for Row {
    fn on_touch(&mut self, touch: &Touch, cx: &mut Context) -> Propagation {
        if touch.phase() == TouchPhase::Up && touch.is_inside() && !touch.is_drag() {
            if self.is_focusable() {
                focus::follow_touch(cx, true);
            }
            let from_start = touch.position().x * self.flip().x + self.size().x / 2.0;
            let is_on_arrow = from_start < self.theme().padding + self.indent().0;
            self.tell_list(
                self.is_open()
                    .filter(|_| is_on_arrow)
                    .map_or(Wish::Select, |is_open| Wish::Unfold(!is_open)),
                cx,
            );
        }
        Propagation::Stop
    }
}

impl Accessible for Row {
    fn describe(&self) -> Description {
        Description::new(Role::Row, &self.text).with_value(
            self.is_open().map_or("", |is_open| if is_open { "open" } else { "closed" }),
        )
    }
}
