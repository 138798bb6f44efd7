use glam::{Vec2, vec2};

use super::line::{draw_label, inside_padding, label};
use super::{Handler, stop_if};
use crate::color::Color;
use crate::draw::Canvas;
use crate::geometry::{Anchor, Rect};
use crate::input::Side;
use crate::scene::{
    Activity, Context, Entity, EntityExt, EntityId, Propagation, Renderable, Touch, Touchable,
};
use crate::ui::widget::{BUILT_IN, widget_builders};
use crate::ui::{
    Accessible, Description, FINGER_SIZE, Role, Widget, WidgetChange, WidgetInput, focus,
};
use crate::{entity, inherit};

/// A [`Widget`] that is a row of tabs, of which one is chosen by a tap, or by left and right.
///
/// ```
/// # use footlight::{Tabs, prelude::*};
/// # let mut scene = Scene::new();
/// let pages = scene.add(Layout::column());
/// let [arms, food] = ["Swords", "Pies"].map(|wares| scene.add_to(pages, Label::new(wares)));
/// scene.add(Tabs::new(["Arms", "Food"]).with_pages(pages));
/// scene.advance(0.0);
/// assert!(scene[arms].is_visible() && !scene[food].is_visible());
/// ```
#[derive(Debug)]
#[doc(alias("TabBar", "TabLayout", "TabContainer"))]
pub struct Tabs {
    widget: Widget,
    titles: Vec<String>,
    selected: usize,
    pages: Option<EntityId>,
    on_change: Handler<Self>,
}

impl Tabs {
    /// Tabs of one width, with the first chosen.
    pub fn new(titles: impl IntoIterator<Item: Into<String>>) -> Self {
        let titles = titles.into_iter().map(Into::into).collect();
        Self {
            widget: Widget::focusable(),
            titles,
            selected: 0,
            pages: None,
            on_change: Handler::NONE,
        }
    }

    widget_builders!();

    /// Has it show only that child of an entity which has the chosen tab's number.
    #[must_use]
    pub fn with_pages(self, pages: impl Into<EntityId>) -> Self {
        Self { pages: Some(pages.into()), ..self }
    }

    /// Hears each tab that the player chooses.
    #[must_use]
    pub fn on_change(self, handler: impl FnMut(&mut Self, &mut Context) + 'static) -> Self {
        Self { on_change: Handler::new(handler), ..self }
    }

    /// The number of the chosen tab, from 0.
    pub fn selected(&self) -> usize {
        self.selected.min(self.titles.len().saturating_sub(1))
    }

    /// Chooses a tab, or the last if there are too few.
    pub fn set_selected(&mut self, tab: usize) {
        self.selected = tab;
    }

    fn measure(&mut self) {
        let theme = self.theme();
        let widest =
            self.titles.iter().fold(0.0, |most, title| label(title, theme).size().x.max(most));
        let size =
            vec2((widest + 2.0 * theme.padding) * self.titles.len() as f32, theme.control_size);
        self.set_natural_size(size);
    }

    fn area_of(&self, tab: usize) -> Rect {
        let size = self.size() / vec2(self.titles.len() as f32, 1.0);
        self.flipped(
            Rect::new(tab as f32 * size.x, 0.0, size.x, size.y).moved_by(-self.size() / 2.0),
        )
    }

    fn show_page(&self, cx: &mut Context) {
        for (number, page) in
            Vec::from_iter(self.pages.into_iter().flat_map(|pages| cx.children(pages)))
                .into_iter()
                .enumerate()
        {
            if let Some(page) = cx.try_get_mut(page).ok().and_then(Entity::as_renderable_mut) {
                page.set_visible(number == self.selected());
            }
        }
    }

    /// Returns whether there is such a tab.
    fn choose(&mut self, tab: Option<usize>, cx: &mut Context) -> bool {
        let Some(tab) = tab.filter(|tab| *tab < self.titles.len()) else { return false };
        if tab != self.selected() {
            self.selected = tab;
            self.show_page(cx);
            Handler::call(self, |tabs| &mut tabs.on_change, cx);
            self.send_signal(tab, cx);
        }
        true
    }

    fn on_input(&mut self, input: &mut WidgetInput, cx: &mut Context) -> Propagation {
        let WidgetInput::Move(side @ (Side::Left | Side::Right)) = *input else {
            return Propagation::Continue;
        };
        stop_if(self.choose(
            self.selected().checked_add_signed((side.vector() * self.flip()).x as isize),
            cx,
        ))
    }
}

#[entity(extends(widget: Widget), implements(Renderable, Touchable, Accessible))]
impl Entity for Tabs {
    fn on_attach(&mut self, cx: &mut Context) {
        self.widget.on_attach(cx);
        self.measure();
        self.show_page(cx);
        self.listen(cx, BUILT_IN, Self::on_input);
        self.listen(cx, BUILT_IN, |tabs, _: &mut WidgetChange, _| tabs.measure());
    }

    #[always]
    fn update(&mut self, cx: &mut Context) -> Activity {
        self.show_page(cx);
        Activity::Asleep
    }
}

#[inherit]
impl Renderable for Tabs {
    fn render(&self, canvas: &mut Canvas) {
        self.paint(canvas, |canvas, theme| {
            if theme.skin("tab", "").is_none() {
                self.draw_part(canvas, "track", false, self.bounds(), theme.surface);
            }
            for (tab, title) in self.titles.iter().enumerate() {
                let (area, is_chosen) = (self.area_of(tab), tab == self.selected());
                self.draw_part(
                    canvas,
                    "tab",
                    is_chosen,
                    area,
                    if is_chosen { theme.accent } else { Color::TRANSPARENT },
                );
                draw_label(
                    canvas,
                    &label(title, theme),
                    inside_padding(area, theme),
                    Anchor::CENTER,
                    theme.text_color,
                );
            }
        });
    }
}

impl Touchable for Tabs {
    fn on_touch(&mut self, touch: &Touch, cx: &mut Context) -> Propagation {
        if touch.is_tap() && self.is_enabled() {
            focus::follow_touch(cx, false);
            let along = Vec2::X * touch.position();
            self.choose((0..self.titles.len()).find(|tab| self.area_of(*tab).contains(along)), cx);
        }
        Propagation::Stop
    }

    fn min_target_size(&self) -> f32 {
        FINGER_SIZE
    }
}

impl Accessible for Tabs {
    fn describe(&self) -> Description {
        Description::new(Role::Tabs, "")
            .with_value(self.titles.get(self.selected()).map_or("", String::as_str))
    }
}

#[cfg(feature = "prefab")]
mod kind {
    use super::*;
    use crate::inspect::{Inspect, KindBuilder, fields};

    impl Inspect for Tabs {
        fn kind() -> KindBuilder<Self> {
            let kind = KindBuilder::new(|arguments| {
                arguments.take::<Vec<String>>("titles").map(Self::new)
            });
            fields!(kind.base(|tabs| &tabs.widget, |tabs| &mut tabs.widget).focusable(), |tabs| {
                /// What the tabs say.
                param titles: Vec<String> => tabs.titles.clone(), {
                    tabs.titles = titles;
                    tabs.measure();
                };
                /// The number of the one that is chosen, from 0.
                param selected: usize = 0 => tabs.selected;
                /// The entity of whose children it shows one.
                param pages: Option<EntityId> => tabs.pages;
                /// The name of the signal that it broadcasts, with the tab's number, when the player has chosen one.
                param signal: Option<String> => tabs.widget.signal;
            })
            .closure("on_change", |tabs| tabs.on_change.is_set())
            .entity()
        }
    }
}
