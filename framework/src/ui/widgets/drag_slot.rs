use glam::Vec2;

use super::line::inside_padding;
use super::{Button, Handler, stop_if};
use crate::assets::Image;
use crate::draw::Canvas;
use crate::geometry::invert;
use crate::input::{PointerId, TouchPhase};
use crate::scene::{
    Activity, Context, Entity, EntityExt, EntityId, Handle, Propagation, Renderable, Service,
    Touch, Touchable, Transformable,
};
use crate::ui::layout::Flow;
use crate::ui::widget::{BUILT_IN, widget_builders};
use crate::ui::{
    Accessible, Description, Layout, Role, WidgetInput, focus, popup, runs_along, service,
};
use crate::{entity, inherit};

const GHOST_ALPHA: f32 = 0.8;

/// A [`Button`] for drag and drop. A slot that holds an item can be dragged, and a slot with an
/// [`on_drop`](Self::on_drop) callback accepts drops.
///
/// A click picks the item up too, and a click on a target then drops it, so keys and pads can do all that a finger can. Back puts
/// it down. In a list, a finger drags an item across the list, and scrolls along it.
///
/// ```
/// # use footlight::{DragSlot, prelude::*};
/// let sword = DragSlot::new("Sword").with_item("weapon/sword");
/// let hand = DragSlot::new("Hand").accepting("weapon/").on_drop(|hand, item, from, cx| {
///     hand.set_text(item);
///     cx.remove(from);
/// });
/// ```
#[derive(Debug)]
#[doc(alias("DragAndDrop", "Draggable", "DropTarget", "inventory"))]
pub struct DragSlot {
    button: Button,
    item: Option<String>,
    /// How the items that it takes begin.
    accepts: String,
    /// What is being carried, from this slot or another.
    carried: Option<Load>,
    is_source: bool,
    ghost: Option<Handle<Button>>,
    /// The axis of the list that it is in.
    scroll_axis: Option<Vec2>,
    on_drop: Handler<Self>,
}

#[derive(Clone, Debug)]
struct Load {
    item: String,
    from: EntityId,
}

/// The event that tells every slot what is being carried now.
struct Carried(Option<Load>);

/// Keeps that for a slot which is added meanwhile.
#[derive(Default)]
struct Hand(Option<Load>);

impl Service for Hand {}

fn carry(load: Option<Load>, cx: &mut Context) {
    service::<Hand>(cx).0.clone_from(&load);
    cx.broadcast(Carried(load));
}

/// The event that a drag has ended on a slot.
struct Dropped;

impl DragSlot {
    /// One with no item, which takes none.
    pub fn new(text: impl AsRef<str>) -> Self {
        Self::of(Button::plain(text.as_ref()))
    }

    fn of(button: Button) -> Self {
        Self {
            button,
            item: None,
            accepts: String::new(),
            carried: None,
            is_source: false,
            ghost: None,
            scroll_axis: None,
            on_drop: Handler::NONE,
        }
    }

    widget_builders!();

    /// [Sets the icon](Button::set_icon) while building.
    #[must_use]
    #[track_caller]
    pub fn with_icon(self, icon: impl Into<Image>) -> Self {
        Self { button: self.button.with_icon(icon), ..self }
    }

    /// [Sets the item](Self::set_item) while building.
    #[must_use]
    pub fn with_item(self, item: impl Into<String>) -> Self {
        Self { item: Some(item.into()), ..self }
    }

    /// Has it take only items whose names begin so.
    #[must_use]
    pub fn accepting(self, start: impl Into<String>) -> Self {
        Self { accepts: start.into(), ..self }
    }

    /// Hears each item that is dropped on it, with the slot that this came from. Neither slot changes unless the handler changes it.
    #[must_use]
    pub fn on_drop(
        self,
        mut handler: impl FnMut(&mut Self, &str, Handle<Self>, &mut Context) + 'static,
    ) -> Self {
        let on_drop = Handler::new(move |slot: &mut Self, cx| {
            if let Some(Load { item, from }) = slot.carried.take() {
                handler(slot, &item, from.cast(), cx);
            }
        });
        Self { on_drop, ..self }
    }

    /// The name of what it holds.
    pub fn item(&self) -> Option<&str> {
        self.item.as_deref()
    }

    /// Gives it something to be dragged, by any name, or empties it.
    pub fn set_item(&mut self, item: Option<String>) {
        self.item = item;
    }

    /// Whether something is being carried that it would take.
    pub fn is_target(&self) -> bool {
        let hears = self.is_enabled()
            && !self.is_source
            && (self.on_drop.is_set() || self.signal.is_some());
        hears && self.carried.as_ref().is_some_and(|load| load.item.starts_with(&self.accepts))
    }

    fn holds(&self, load: &Load) -> bool {
        self.is_enabled() && self.item() == Some(&load.item)
    }

    fn pick_up(&self, cx: &mut Context) {
        let load = self.item.clone().map(|item| Load { item, from: cx.me() });
        carry(load, cx);
    }

    fn take_drop(&mut self, cx: &mut Context) {
        if let Some(Load { item, from }) = self.carried.clone().filter(|load| {
            self.is_target()
                && cx.get(load.from.cast::<Self>()).is_some_and(|source| source.holds(load))
        }) {
            carry(None, cx);
            Handler::call(self, |slot| &mut slot.on_drop, cx);
            self.send_signal((item, from, cx.me()), cx);
        }
    }

    fn on_input(&mut self, input: &mut WidgetInput, cx: &mut Context) -> Propagation {
        let activates = *input == WidgetInput::Activate && self.is_enabled();
        if activates && self.is_target() {
            self.take_drop(cx);
        } else if activates && self.is_source {
            carry(None, cx);
        } else if activates {
            self.pick_up(cx);
        }
        stop_if(activates)
    }

    fn on_carried(&mut self, Carried(load): &mut Carried, cx: &mut Context) {
        (self.carried, self.is_source) =
            (load.clone(), load.as_ref().is_some_and(|load| load.from == cx.me()));
    }

    fn drag_to(&mut self, point: Vec2, cx: &mut Context) {
        if self.ghost.is_none() {
            let mut ghost =
                Button::plain(self.text()).with_size(self.size()).with_alpha(GHOST_ALPHA);
            ghost.set_icon(self.icon.clone());
            let ghost = popup::add(cx, ghost);
            cx.set_touch_enabled(ghost, false);
            self.ghost = Some(ghost);
            self.pick_up(cx);
        }
        let to_hud = cx.screen_transform(cx.hud()).and_then(invert).unwrap_or_default();
        self.ghost
            .and_then(|ghost| cx.get_mut(ghost))
            .into_iter()
            .for_each(|ghost| ghost.set_position(to_hud.transform_point2(point)));
    }
}

/// Once nothing is lent out, so that the target's handler can reach the source.
fn drop_at(point: Option<Vec2>, cx: &mut Context) {
    cx.send_then(cx.root(), Dropped, move |_, cx| {
        let beneath = point.map(|point| cx.touchables_at(point)).unwrap_or_default();
        beneath
            .into_iter()
            .find(|id| cx.is_a::<DragSlot>(*id))
            .into_iter()
            .for_each(|target| cx.send(target, Dropped));
        carry(None, cx);
    });
}

#[entity(extends(button: Button), implements(Renderable, Touchable, Accessible))]
impl Entity for DragSlot {
    fn on_attach(&mut self, cx: &mut Context) {
        // Before the button's own listener, which would stop the click.
        self.listen(cx, BUILT_IN, Self::on_input);
        self.listen(cx, BUILT_IN, Self::on_carried);
        self.listen(cx, BUILT_IN, |slot, Dropped, cx| slot.take_drop(cx));
        self.button.on_attach(cx);
        self.carried.clone_from(&service::<Hand>(cx).0);
        let me = cx.me().cast::<Self>();
        focus::take_back(cx, move |cx| cx[me].is_source.then(|| carry(None, cx)).is_some());
    }

    #[always]
    fn update(&mut self, cx: &mut Context) -> Activity {
        if self.is_source && self.carried.as_ref().is_some_and(|load| !self.holds(load)) {
            carry(None, cx);
        }
        Activity::Asleep
    }

    fn on_detach(&mut self, cx: &mut Context) {
        self.ghost.take().map(|ghost| cx.remove(ghost));
        if self.is_source {
            carry(None, cx);
        }
    }
}

#[inherit]
impl Renderable for DragSlot {
    fn render(&self, canvas: &mut Canvas) {
        self.paint(canvas, |canvas, theme| {
            self.draw_face(canvas, self.is_pressed() || self.is_source);
            if self.is_target() {
                self.draw_part(canvas, "fill", false, self.bounds(), theme.accent.with_alpha(0.35));
            }
            self.draw_content(canvas, inside_padding(self.bounds(), theme), 0.5);
        });
    }
}

#[inherit]
impl Touchable for DragSlot {
    fn on_touch(&mut self, touch: &Touch, cx: &mut Context) -> Propagation {
        match touch.phase() {
            TouchPhase::Down => {
                let mut above =
                    cx.lineage(cx.me()).filter_map(|id| cx.try_get(id.cast::<Layout>()).ok());
                self.scroll_axis = above
                    .find(|layout| layout.flow != Flow::Fixed && layout.max_scroll() > 0.0)
                    .map(|list| list.axis);
            }
            TouchPhase::Move if self.keeps(touch) => self.drag_to(touch.screen_position(), cx),
            TouchPhase::Move => {}
            TouchPhase::Up | TouchPhase::Cancel => {
                if let Some(ghost) = self.ghost.take() {
                    cx.remove(ghost);
                    drop_at((touch.phase() == TouchPhase::Up).then(|| touch.screen_position()), cx);
                    return self.button.on_touch(&touch.cancelled(), cx);
                }
            }
        }
        self.button.on_touch(touch, cx)
    }

    fn keeps(&self, touch: &Touch) -> bool {
        let scrolls = touch.pointer() != PointerId::Mouse
            && self.scroll_axis.is_some_and(|axis| runs_along(touch, axis));
        self.is_enabled() && self.item.is_some() && touch.is_drag() && !scrolls
    }
}

impl Accessible for DragSlot {
    fn describe(&self) -> Description {
        Description::new(Role::Slot, self.text()).with_value(self.item().unwrap_or(""))
    }
}

#[cfg(feature = "prefab")]
mod kind {
    use super::*;
    use crate::inspect::{Inspect, KindBuilder, fields};

    impl Inspect for DragSlot {
        fn kind() -> KindBuilder<Self> {
            let kind = KindBuilder::new(|arguments| arguments.base().map(Self::of));
            fields!(kind.base(|slot| &slot.button, |slot| &mut slot.button), |slot| {
                /// The name of what can be dragged from it.
                param item: Option<String> => slot.item;
                /// How the items that it takes begin. With a `signal` it takes them, and that carries the item and both slots.
                param accepts: String = String::new() => slot.accepts;
            })
            .closure("on_drop", |slot| slot.on_drop.is_set())
            .entity()
        }
    }
}
