use glam::Vec2;

use super::{Handler, stop_if};
use crate::draw::Canvas;
use crate::geometry::Rect;
use crate::input::TouchPhase;
use crate::scene::{
    Activity, Context, Entity, EntityExt, Handle, Propagation, Renderable, Touch, Touchable,
    Transformable,
};
use crate::ui::layout::Pattern;
use crate::ui::widget::BUILT_IN;
use crate::ui::{
    Accessible, Description, FINGER_SIZE, Layout, Role, Widget, WidgetChange, WidgetInput, focus,
};
use crate::{entity, inherit};

/// What one press of a key adds to the share.
const KEY_STEP: f32 = 0.05;

/// A [`Layout`] of two children with a divider between them. The player drags the divider, or confirms on it and
/// then moves it with keys. The player cannot make either child smaller than a control.
///
/// ```
/// # use footlight::{SplitPane, prelude::*};
/// # let mut scene = Scene::new();
/// let panes = scene.add(SplitPane::new(Layout::row().with_size(vec2(408.0, 200.0)), 0.25));
/// let [left, right] = [(); 2].map(|()| scene.add_to(panes, Widget::new()));
/// scene.advance(0.0);
/// assert_eq!([scene[left].size().x, scene[right].size().x], [100.0, 300.0]);
/// ```
#[derive(Debug)]
#[doc(alias("SplitContainer", "Splitter"))]
pub struct SplitPane {
    layout: Layout,
    handle: Option<Handle<Divider>>,
    on_change: Handler<Self>,
}

/// The event by which a divider asks to move so far.
struct Shift(Vec2);

impl SplitPane {
    /// Side by side for a row, or one above the other for a column. The first has `share` of the room.
    pub fn new(layout: Layout, share: f32) -> Self {
        let mut pane = Self { layout, handle: None, on_change: Handler::NONE };
        pane.set_share(share);
        pane
    }

    /// Hears each time that the player moves the divider.
    #[must_use]
    pub fn on_change(self, handler: impl FnMut(&mut Self, &mut Context) + 'static) -> Self {
        Self { on_change: Handler::new(handler), ..self }
    }

    /// The first child's share of the room.
    pub fn share(&self) -> f32 {
        if let Pattern::Split(share) = self.pattern { share } else { 0.0 }
    }

    /// Sets that, from 0 to 1. NaN counts as 0.
    pub fn set_share(&mut self, share: f32) {
        self.layout.pattern = Pattern::Split(if share > 0.0 { share.min(1.0) } else { 0.0 });
    }

    fn room(&self) -> f32 {
        (self.length() - 2.0 * self.padding() - self.gap()).max(f32::EPSILON)
    }

    fn on_shift(&mut self, Shift(distance): &mut Shift, cx: &mut Context) {
        let (before, least) = (self.share(), (self.theme().control_size / self.room()).min(0.5));
        self.set_share(
            (before + distance.dot(self.heading()) / self.room()).clamp(least, 1.0 - least),
        );
        if self.share() != before {
            self.place_divider(cx);
            Handler::call(self, |pane| &mut pane.on_change, cx);
            self.send_signal(self.share(), cx);
        }
    }

    fn place_divider(&self, cx: &mut Context) {
        let Some(divider) = self.handle.and_then(|handle| cx.get_mut(handle)) else { return };
        let area = self.flipped(self.divider());
        divider.set_position(area.center());
        divider.set_size(area.size());
        (divider.share, divider.key_step) = (self.share(), KEY_STEP * self.room() * self.axis);
    }
}

#[entity(extends(layout: Layout))]
impl Entity for SplitPane {
    fn on_attach(&mut self, cx: &mut Context) {
        self.layout.on_attach(cx);
        let (me, divider) = (
            cx.me(),
            Divider {
                widget: Widget::focusable(),
                share: 0.0,
                key_step: Vec2::ZERO,
                grip: None,
                is_taken: false,
            },
        );
        self.handle = Some(cx.transient(|cx| cx.add_internal(me, divider)));
        // So that its target reaches over the panes.
        self.handle.into_iter().for_each(|handle| cx.set_z(handle, 1));
        self.place_divider(cx);
        self.listen(cx, BUILT_IN, Self::on_shift);
        self.listen(cx, BUILT_IN, |pane, _: &mut WidgetChange, cx| pane.place_divider(cx));
    }

    #[always]
    fn update(&mut self, cx: &mut Context) -> Activity {
        self.place_divider(cx);
        Activity::Asleep
    }
}

struct Divider {
    widget: Widget,
    share: f32,
    /// Along its pane's axis.
    key_step: Vec2,
    /// Where a pointer took hold of it.
    grip: Option<Vec2>,
    /// Whether keys move it, and not the focus past it.
    is_taken: bool,
}

impl Divider {
    fn shift(distance: Vec2, cx: &mut Context) {
        cx.parent(cx.me()).into_iter().for_each(|pane| cx.send(pane, Shift(distance)));
    }

    fn on_input(&mut self, input: &mut WidgetInput, cx: &mut Context) -> Propagation {
        if let WidgetInput::Type(_) = input {
            return Propagation::Continue;
        }
        let step = if let WidgetInput::Move(side) = input {
            side.vector() * self.key_step
        } else {
            Vec2::ZERO
        };
        let moves = self.is_taken && step != Vec2::ZERO;
        if moves {
            Self::shift(step, cx);
        }
        self.is_taken = moves || (*input == WidgetInput::Activate && !self.is_taken);
        stop_if(moves)
    }
}

#[entity(extends(widget: Widget), implements(Renderable, Touchable, Accessible))]
impl Entity for Divider {
    fn on_attach(&mut self, cx: &mut Context) {
        self.widget.on_attach(cx);
        self.listen(cx, BUILT_IN, Self::on_input);
    }
}

#[inherit]
impl Renderable for Divider {
    fn render(&self, canvas: &mut Canvas) {
        self.paint(canvas, |canvas, theme| {
            let is_held = self.is_taken || self.grip.is_some();
            let size = Vec2::select(
                self.key_step.cmpgt(Vec2::ZERO),
                self.size() / 2.0,
                self.size().min(Vec2::splat(theme.control_size)),
            );
            let color = if is_held {
                theme.accent
            } else {
                self.lit(theme.surface.lerp(theme.text_color, 0.3))
            };
            self.draw_part(canvas, "divider", is_held, Rect::centered(Vec2::ZERO, size), color);
        });
    }
}

impl Touchable for Divider {
    fn on_touch(&mut self, touch: &Touch, cx: &mut Context) -> Propagation {
        match (touch.phase(), self.grip) {
            (TouchPhase::Down, _) => {
                focus::follow_touch(cx, false);
                self.grip = Some(touch.position());
            }
            (TouchPhase::Move, Some(grip)) => Self::shift(touch.position() - grip, cx),
            _ => self.grip = None,
        }
        Propagation::Stop
    }

    fn keeps(&self, _: &Touch) -> bool {
        true
    }

    fn min_target_size(&self) -> f32 {
        FINGER_SIZE / 2.0
    }
}

impl Accessible for Divider {
    fn describe(&self) -> Description {
        Description::new(Role::Divider, "").with_value(self.share)
    }
}

#[cfg(feature = "prefab")]
mod kind {
    use super::*;
    use crate::inspect::{Inspect, KindBuilder, fields};

    impl Inspect for SplitPane {
        fn kind() -> KindBuilder<Self> {
            let kind =
                KindBuilder::new(|arguments| arguments.base().map(|layout| Self::new(layout, 0.5)));
            fields!(kind.base(|pane| &pane.layout, |pane| &mut pane.layout), |pane| {
                /// The first child's share of the room.
                param[range(0..=1)] share: f32 = 0.5 => pane.share(), pane.set_share(share);
                /// The name of the signal that it broadcasts, with that, when the player moves the divider.
                param signal: Option<String> => pane.layout.signal;
            })
            .closure("on_change", |pane| pane.on_change.is_set())
            .entity()
        }
    }
}
