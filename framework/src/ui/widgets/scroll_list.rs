use super::stop_if;
use super::swipe::Swipe;
use crate::draw::Canvas;
use crate::geometry::Rect;
use crate::input::TouchPhase;
use crate::scene::{
    Activity, Context, Entity, EntityExt, Propagation, Renderable, Touch, Touchable, Wheel,
};
use crate::ui::layout::Flow;
use crate::ui::widget::{BUILT_IN, fill_rounded};
use crate::ui::{Layout, WidgetInput};
use crate::{entity, inherit};

/// A flung list loses speed as e to the minus this times the seconds, so it glides a third of a second's worth.
const FRICTION: f32 = 3.0;
/// Below this many controls' heights a second it is at rest.
const MIN_SPEED: f32 = 0.25;

/// A [`Layout`] that scrolls when its children do not fit. It scrolls by a drag, by the wheel, and to keep the
/// focus in view. A drag along the list takes the touch away from the child that it began on. The list glides on
/// after a drag, and a touch stops the glide without clicking.
///
/// ```
/// # use footlight::prelude::*;
/// # let mut scene = Scene::new();
/// let levels = scene.add(ScrollList::new(Layout::column().with_size(vec2(200.0, 300.0))));
/// for number in 1..=40 {
///     scene.add_to(levels, Button::new(format!("Level {number}"), |_, _| {}));
/// }
/// ```
///
/// A list that holds only text takes the focus itself, so that keys and pads can scroll it.
#[derive(Debug)]
#[doc(alias("ScrollView", "ScrollContainer", "ScrollPane", "ListView"))]
pub struct ScrollList {
    pub(super) layout: Layout,
    swipe: Swipe,
    speed: f32,
}

impl ScrollList {
    /// It needs less room than its children do: a size, a share of a layout, or an [`Anchored`](crate::Anchored).
    pub fn new(layout: Layout) -> Self {
        Self { layout: layout.with_flow(Flow::Scrolling), swipe: Swipe::default(), speed: 0.0 }
    }

    /// How far it has scrolled from its start.
    pub fn offset(&self) -> f32 {
        self.scroll
    }

    /// Jumps to an offset. At the end of the frame that is cut to what the children allow, so infinity is the end.
    pub fn set_offset(&mut self, offset: f32) {
        (self.layout.scroll, self.speed) = (offset.max(0.0), 0.0);
    }

    /// Returns whether it moved.
    fn scroll_by(&mut self, distance: f32) -> bool {
        let before = self.scroll;
        self.layout.scroll_to(before + distance);
        self.speed = 0.0;
        self.scroll != before
    }

    fn on_input(&mut self, input: &mut WidgetInput, _: &mut Context) -> Propagation {
        stop_if(match *input {
            WidgetInput::Move(side) => {
                self.scroll_by(side.vector().dot(self.heading()) * self.theme().control_size)
            }
            WidgetInput::Show(area) => {
                let edge = self.length() / 2.0 - self.padding();
                let area = self.flipped(area);
                let (start, end) = (area.min.dot(self.axis), area.max.dot(self.axis));
                self.scroll_by((end - edge).max(0.0).min(start + edge))
            }
            _ => false,
        })
    }
}

#[entity(extends(layout: Layout), implements(Renderable, Touchable))]
impl Entity for ScrollList {
    fn on_attach(&mut self, cx: &mut Context) {
        self.layout.on_attach(cx);
        self.listen(cx, BUILT_IN, Self::on_input);
        self.listen(cx, BUILT_IN, |list, wheel: &mut Wheel, _| {
            let distance = wheel.notches.element_sum() * list.theme().control_size;
            stop_if(list.is_enabled() && list.scroll_by(distance))
        });
    }

    #[always]
    fn update(&mut self, cx: &mut Context) -> Activity {
        if self.speed.abs() < MIN_SPEED * self.theme().control_size {
            self.speed = 0.0;
            return Activity::Asleep;
        }
        let slower = self.speed * (-FRICTION * cx.dt()).exp();
        let wanted = self.scroll + (self.speed - slower) / FRICTION;
        self.layout.scroll_to(wanted);
        self.speed = if self.scroll == wanted { slower } else { 0.0 };
        Activity::Awake
    }
}

#[inherit]
impl Renderable for ScrollList {
    fn render(&self, canvas: &mut Canvas) {
        self.layout.render(canvas);
        if self.max_scroll() > 0.0 {
            let (theme, across) = (self.theme(), 1.0 - self.axis);
            let width = 1.5 * theme.line_width();
            let run = self.length() - 2.0 * theme.corner_radius;
            let length =
                (run * self.length() / (self.length() + self.max_scroll())).max(4.0 * width);
            let along = (self.scroll / self.max_scroll() - 0.5) * (run - length);
            let center = along * self.axis + (self.size() / 2.0 - 1.5 * width) * across;
            let bar = Rect::centered(center, length * self.axis + width * across);
            let bar = self.flipped(bar);
            if !self.draw_skin(canvas, "bar", self.swipe.is_held(), bar) {
                fill_rounded(canvas, bar, width, theme.text_color.with_alpha(0.4));
            }
        }
    }
}

impl Touchable for ScrollList {
    fn on_touch(&mut self, touch: &Touch, _: &mut Context) -> Propagation {
        if touch.phase() == TouchPhase::Down {
            self.speed = 0.0;
        }
        self.speed = self.swipe.follow(&mut self.layout, touch).unwrap_or(self.speed);
        Propagation::Stop
    }

    fn captures(&self, touch: &Touch) -> bool {
        self.keeps(touch) || self.swipe.is_held() || self.speed.abs() > self.theme().control_size
    }

    fn keeps(&self, touch: &Touch) -> bool {
        Swipe::wants(&self.layout, touch)
    }
}

#[cfg(feature = "prefab")]
mod kind {
    use super::*;
    use crate::inspect::{Computed, Inspect, KindBuilder, fields};

    impl Inspect for ScrollList {
        fn kind() -> KindBuilder<Self> {
            let kind = KindBuilder::new(|arguments| arguments.base().map(Self::new));
            fields!(kind.base(|list| &list.layout, |list| &mut list.layout).focusable(), |list| {
                /// How far it has scrolled from its start.
                state offset: f32 = 0.0 => list.layout.scroll;
                /// How fast it is gliding.
                state glide: f32 = 0.0 => list.speed;
            })
            .computes(Computed::Clip)
            .entity()
        }
    }
}
