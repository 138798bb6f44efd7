//! A list of options over all else, for a dropdown or a text field.

use glam::vec2;

use super::ListView;
use super::line::label;
use crate::color::Color;
use crate::entity;
use crate::geometry::Rect;
use crate::input::{Side, TouchPhase};
use crate::scene::{
    Activity, Context, Entity, EntityExt, EntityId, Handle, HitShape, Propagation, Touch,
    Touchable, Transformable, Wheel,
};
use crate::ui::widget::BUILT_IN;
use crate::ui::{Widget, WidgetInput, focus, popup};

/// Half a row more shows that it scrolls.
const MOST_ROWS: f32 = 6.5;

/// It covers the screen, so that a touch beside the list closes it and does nothing else.
pub(super) struct Menu {
    widget: Widget,
    opener: EntityId,
    options: Vec<String>,
    first_selected: Option<usize>,
    /// What it hangs from, on screen.
    beside: Rect,
    /// The safe area that it was placed in.
    room: Rect,
    list: Option<Handle<ListView>>,
}

/// The event that tells a menu's opener what the player has chosen.
pub(super) struct Chosen(pub usize);

impl Menu {
    /// For the entity whose callback is running. `beside` is in its own space.
    pub fn open(options: Vec<String>, selected: Option<usize>, beside: Rect, cx: &mut Context) {
        let (opener, room) = (cx.me(), cx.viewport().safe_area());
        let beside = beside.transformed(cx.screen_transform(opener).unwrap_or_default());
        popup::add(
            cx,
            Self {
                widget: Widget::new(),
                opener,
                options,
                first_selected: selected,
                beside,
                room,
                list: None,
            },
        );
    }

    fn add_list(&mut self, cx: &mut Context) {
        let (theme, me, opener) = (self.theme(), cx.me(), self.opener);
        let widest =
            self.options.iter().fold(0.0, |most, option| label(option, theme).size().x.max(most));
        let size = vec2(
            (widest + 2.0 * theme.padding).max(self.beside.size().x),
            (self.options.len() as f32).min(MOST_ROWS) * theme.control_size,
        );
        let area = popup::place(size, self.beside, false, self.room);
        let mut list = ListView::new(&self.options)
            .with_size(area.size())
            .at(area.center())
            .on_select(move |list, cx| choose(list, opener, me, cx));
        list.set_popup_background(theme.surface.lerp(Color::BLACK, 0.3));
        list.has_focusable_rows = false;
        list.set_focusable(false);
        list.set_selected(self.first_selected);
        self.list = Some(cx.add_to(me, list));
    }

    fn on_input(&mut self, input: &mut WidgetInput, cx: &mut Context) {
        let (me, last) = (cx.me(), self.options.len().saturating_sub(1));
        let Some(list) = self.list else { return };
        cx.lend(list, |list, cx| match input {
            WidgetInput::Move(Side::Up) => {
                list.set_selected(Some(list.selected().map_or(last, |row| row.saturating_sub(1))))
            }
            WidgetInput::Move(Side::Down) => {
                list.set_selected(Some(list.selected().map_or(0, |row| (row + 1).min(last))))
            }
            WidgetInput::Activate => choose(list, self.opener, me, cx),
            _ => {}
        });
    }
}

fn choose(list: &ListView, opener: EntityId, menu: EntityId, cx: &mut Context) {
    cx.remove(menu);
    list.selected().into_iter().for_each(|option| cx.send(opener, Chosen(option)));
}

#[entity(extends(widget: Widget), implements(Touchable))]
impl Entity for Menu {
    fn on_attach(&mut self, cx: &mut Context) {
        self.widget.on_attach(cx);
        self.add_list(cx);
        let me = cx.me();
        focus::capture(cx);
        focus::take_back(cx, move |cx| cx.remove(me));
        self.listen(cx, BUILT_IN, Self::on_input);
        self.listen(cx, BUILT_IN, |_, _: &mut Wheel, _| Propagation::Stop);
    }

    fn update(&mut self, cx: &mut Context) -> Activity {
        if !focus::is_open(cx, self.opener) || self.room != cx.viewport().safe_area() {
            cx.remove(cx.me());
        }
        Activity::Awake
    }
}

impl Touchable for Menu {
    fn on_touch(&mut self, touch: &Touch, cx: &mut Context) -> Propagation {
        if touch.phase() == TouchPhase::Down {
            cx.remove(cx.me());
        }
        Propagation::Stop
    }

    fn hit_shape(&self) -> HitShape {
        HitShape::Everywhere
    }
}
