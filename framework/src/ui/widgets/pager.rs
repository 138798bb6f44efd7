use super::swipe::Swipe;
use super::{Handler, stop_if};
use crate::draw::Canvas;
use crate::scene::{
    Activity, Context, Entity, EntityExt, Propagation, Renderable, Touch, Touchable,
};
use crate::ui::layout::Flow;
use crate::ui::widget::BUILT_IN;
use crate::ui::{Accessible, Description, Layout, Role, WidgetInput};
use crate::{entity, inherit};

/// A swipe of this many pages a second turns the page, however short it is.
const TURNING_SPEED: f32 = 0.5;
/// The distance to the page shrinks as e to the minus this times the seconds.
const SNAP_RATE: f32 = 14.0;
/// In pages.
const CLOSE_ENOUGH: f32 = 1e-3;

/// A [`Layout`] that shows one child at a time, as a page. A swipe turns to the next, as does moving the focus.
/// Dots in its padding show the place.
///
/// ```
/// # use footlight::prelude::*;
/// # let mut scene = Scene::new();
/// let worlds = scene.add(Pager::new(Layout::row().with_size(vec2(300.0, 200.0))));
/// for name in ["Forest", "Caves", "Sky"] {
///     scene.add_to(worlds, Button::new(name, |_, _| {}));
/// }
/// ```
///
/// A pager that holds only text takes the focus itself, so that keys and pads can turn its pages.
#[derive(Debug)]
#[doc(alias("ViewPager"))]
pub struct Pager {
    layout: Layout,
    swipe: Swipe,
    on_change: Handler<Self>,
}

impl Pager {
    /// A row turns sideways, and a column up and down.
    pub fn new(layout: Layout) -> Self {
        let layout = layout.with_flow(Flow::Paged);
        Self { layout, swipe: Swipe::default(), on_change: Handler::NONE }
    }

    /// Hears each page that the player turns to.
    #[must_use]
    pub fn on_change(self, handler: impl FnMut(&mut Self, &mut Context) + 'static) -> Self {
        Self { on_change: Handler::new(handler), ..self }
    }

    /// The page that it rests on or is sliding to, from 0.
    pub fn page(&self) -> usize {
        self.page.min(self.count.checked_sub(1).unwrap_or(self.page))
    }

    /// How many pages it has laid out.
    pub fn page_count(&self) -> usize {
        self.count
    }

    /// Slides to a page, or to the last if there are too few. Before its first frame, it starts there.
    pub fn set_page(&mut self, page: usize) {
        self.layout.page = page;
        if self.count == 0 {
            self.layout.scroll = page as f32;
        }
    }

    /// Returns whether that is another page.
    fn turn_to(&mut self, page: f32, cx: &mut Context) -> bool {
        let before = self.page();
        self.layout.page = page.round().min(self.max_scroll()) as usize;
        if self.page != before {
            Handler::call(self, |pager| &mut pager.on_change, cx);
            self.send_signal(self.page, cx);
        }
        self.page() != before
    }

    fn on_input(&mut self, input: &mut WidgetInput, cx: &mut Context) -> Propagation {
        stop_if(match *input {
            WidgetInput::Move(side) => {
                self.turn_to(self.page() as f32 + side.vector().dot(self.heading()), cx)
            }
            WidgetInput::Show(area) => self
                .turn_to(self.scroll + area.center().dot(self.heading()) / self.scroll_unit(), cx),
            _ => false,
        })
    }
}

#[entity(extends(layout: Layout), implements(Renderable, Touchable, Accessible))]
impl Entity for Pager {
    fn on_attach(&mut self, cx: &mut Context) {
        self.layout.on_attach(cx);
        self.listen(cx, BUILT_IN, Self::on_input);
    }

    #[always]
    fn update(&mut self, cx: &mut Context) -> Activity {
        if self.swipe.is_held() {
            return Activity::Asleep;
        }
        let goal = self.page() as f32;
        let left = (self.scroll - goal) * (-SNAP_RATE * cx.dt()).exp();
        let has_arrived = left.abs() < CLOSE_ENOUGH;
        self.layout.scroll = if has_arrived { goal } else { goal + left };
        if has_arrived { Activity::Asleep } else { Activity::Awake }
    }
}

#[inherit]
impl Renderable for Pager {
    fn render(&self, canvas: &mut Canvas) {
        self.layout.render(canvas);
        let edge = (self.size() - self.padding()) / 2.0 * (1.0 - self.axis);
        let spacing = self.padding().min(self.length() / (self.count + 1) as f32);
        for page in (0..self.count).filter(|_| self.count > 1) {
            let center = edge + (page as f32 - self.max_scroll() / 2.0) * spacing * self.heading();
            let alpha = if page == self.page() { 1.0 } else { 0.3 };
            self.draw_round_part(
                canvas,
                "dot",
                page == self.page(),
                (center, spacing / 4.0),
                self.theme().text_color.with_alpha(alpha),
            );
        }
    }
}

impl Touchable for Pager {
    fn on_touch(&mut self, touch: &Touch, cx: &mut Context) -> Propagation {
        if let Some(speed) = self.swipe.follow(&mut self.layout, touch) {
            let page = match speed {
                _ if speed <= -TURNING_SPEED => self.scroll.floor(),
                _ if speed >= TURNING_SPEED => self.scroll.ceil(),
                _ if self.keeps(touch) => self.scroll,
                _ => self.page() as f32,
            };
            self.turn_to(page, cx);
        }
        Propagation::Stop
    }

    fn captures(&self, touch: &Touch) -> bool {
        self.keeps(touch) || self.swipe.is_held()
    }

    fn keeps(&self, touch: &Touch) -> bool {
        Swipe::wants(&self.layout, touch)
    }
}

impl Accessible for Pager {
    fn describe(&self) -> Description {
        Description::new(Role::Pager, "").with_value(self.page() + 1)
    }
}

#[cfg(feature = "prefab")]
mod kind {
    use super::*;
    use crate::inspect::{Computed, Inspect, KindBuilder, fields};

    impl Inspect for Pager {
        fn kind() -> KindBuilder<Self> {
            let kind = KindBuilder::new(|arguments| arguments.base().map(Self::new));
            fields!(kind.base(|pager| &pager.layout, |pager| &mut pager.layout).focusable(), |pager| {
                /// The page that it rests on or is sliding to, from 0.
                param page: usize = 0 => pager.layout.page, pager.set_page(page);
                /// The name of the signal that it broadcasts, with the page, when the player has turned to one.
                param signal: Option<String> => pager.layout.signal;
                /// How many pages its children are moved back.
                state scroll: f32 => pager.layout.scroll;
            })
            .closure("on_change", |pager| pager.on_change.is_set())
            .computes(Computed::Clip)
            .entity()
        }
    }
}
