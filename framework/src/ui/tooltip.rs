use glam::Vec2;

use super::gestures::LONG_PRESS_SECONDS;
use super::{Accessible, Description, Role, Widget, WidgetInput, popup};
use crate::color::Color;
use crate::draw::Canvas;
use crate::geometry::Rect;
use crate::input::{PointerId, TouchPhase};
use crate::scene::{
    Activity, Component, ComponentExt, Context, Entity, EntityExt, EntityId, Hover, HoverPhase,
    Overheard, Renderable, Transformable,
};
use crate::text::TextLayout;
use crate::{entity, inherit};

const SECONDS_OF_REST: f32 = 0.5;
/// In controls' heights.
const MAX_WIDTH: f32 = 6.0;
/// Against the theme's font size.
const TEXT_SCALE: f32 = 0.85;

/// A component that shows a short explanation of a touchable entity. It appears once the mouse or the focus ring
/// has rested on the entity, or for as long as a finger is held on it. Such a long press does not click.
///
/// ```
/// # use footlight::{Tooltip, prelude::*};
/// # let mut scene = Scene::new();
/// let sell = scene.add(Button::new("Sell", |_, _| {}));
/// scene.attach(sell, Tooltip::new("You get half of what you paid."));
/// ```
#[derive(Debug)]
pub struct Tooltip {
    text: String,
    /// Why it is wanted, and the seconds until it shows.
    wanted: Option<(Cause, f32)>,
    bubble: Option<EntityId>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Cause {
    Mouse,
    Focus,
    Finger,
}

impl Tooltip {
    /// One with these words.
    pub fn new(text: impl Into<String>) -> Self {
        Self { text: text.into(), wanted: None, bubble: None }
    }

    /// Sets what it says when it is next shown.
    pub fn set_text(&mut self, text: impl Into<String>) {
        self.text = text.into();
    }

    fn want(&mut self, cause: Option<Cause>, cx: &mut Context) {
        self.wanted = cause.map(|cause| {
            (cause, if cause == Cause::Finger { LONG_PRESS_SECONDS } else { SECONDS_OF_REST })
        });
        self.bubble.take().map(|bubble| cx.remove(bubble));
    }

    fn show(&mut self, owner: &dyn Entity, cx: &mut Context) {
        let bounds = owner.as_renderable().map_or(Rect::EMPTY, Renderable::bounds);
        let beside = bounds.transformed(cx.screen_transform(cx.me()).unwrap_or_default());
        let text = TextLayout::new(crate::text::Font::default(), &self.text, 0.0);
        self.bubble = Some(popup::add(cx, Bubble { widget: Widget::new(), text, beside }).id());
    }
}

impl Component for Tooltip {
    fn on_attach(&mut self, _: &mut dyn Entity, cx: &mut Context) {
        self.listen(cx, 1, |tip, hover: &mut Hover, _, cx| match hover.phase {
            HoverPhase::Enter => tip.want(Some(Cause::Mouse), cx),
            HoverPhase::Move => {}
            HoverPhase::Exit => tip.want(None, cx),
        });
        self.listen(cx, 1, |tip, input: &mut WidgetInput, owner, cx| {
            let is_ringed = owner.cast::<Widget>().is_some_and(Widget::shows_focus);
            tip.want((*input == WidgetInput::Focus && is_ringed).then_some(Cause::Focus), cx);
        });
        self.listen(cx, 1, |tip, Overheard(touch): &mut Overheard, _, cx| match touch.phase() {
            TouchPhase::Down if touch.pointer() != PointerId::Mouse => {
                tip.want(Some(Cause::Finger), cx)
            }
            TouchPhase::Move if !touch.is_drag() => {}
            // It has cancelled that itself.
            TouchPhase::Cancel if tip.bubble.is_some() => {}
            _ => tip.want(None, cx),
        });
    }

    fn on_detach(&mut self, _: &mut dyn Entity, cx: &mut Context) {
        self.want(None, cx);
    }

    fn update(&mut self, owner: &mut dyn Entity, cx: &mut Context) -> Activity {
        let Some((cause, wait)) = &mut self.wanted else { return Activity::Asleep };
        *wait -= cx.dt();
        let (is_held, is_due) = (*cause == Cause::Finger, *wait <= 0.0);
        let is_seen = owner.as_renderable().is_none_or(Renderable::is_visible);
        if !is_seen || (is_held && !cx.has_pointers()) {
            self.want(None, cx);
        } else if is_due && self.bubble.is_none() {
            self.show(owner, cx);
            if is_held {
                // Once the owner is no longer lent out.
                cx.send_then(cx.root(), Shown, |_, cx| {
                    let owner = cx.me();
                    cx.cancel_touches_of(owner);
                });
            }
        }
        Activity::Awake
    }
}

struct Shown;

struct Bubble {
    widget: Widget,
    text: TextLayout,
    beside: Rect,
}

#[entity(extends(widget: Widget), implements(Renderable, Accessible))]
impl Entity for Bubble {
    fn on_attach(&mut self, cx: &mut Context) {
        self.widget.on_attach(cx);
        let (theme, room) = (self.widget.theme(), cx.viewport().safe_area());
        let margin = Vec2::new(2.0, 1.0) * theme.padding;
        self.text.set_font(&theme.font);
        self.text.set_font_size(TEXT_SCALE * theme.font_size);
        self.text
            .set_max_width(Some((MAX_WIDTH * theme.control_size).min(room.size().x) - margin.x));
        let area =
            popup::place(self.text.size() + margin, self.beside.grown(theme.gap / 2.0), true, room);
        self.set_size(area.size());
        self.set_position(area.center());
    }
}

#[inherit]
impl Renderable for Bubble {
    fn render(&self, canvas: &mut Canvas) {
        let theme = self.theme();
        self.draw_part(
            canvas,
            "popup",
            false,
            self.bounds(),
            theme.surface.lerp(Color::BLACK, 0.6),
        );
        canvas.text(&self.text, -self.text.size() / 2.0, theme.text_color);
    }
}

impl Accessible for Bubble {
    fn describe(&self) -> Description {
        Description::new(Role::Tooltip, self.text.text())
    }
}

#[cfg(feature = "prefab")]
mod kind {
    use super::*;
    use crate::inspect::{Inspect, KindBuilder, fields};

    impl Inspect for Tooltip {
        fn kind() -> KindBuilder<Self> {
            fields!(KindBuilder::new(|arguments| arguments.take::<String>("text").map(Self::new)), |tooltip| {
                /// What it says.
                param text: String => tooltip.text;
            })
            .component()
        }
    }
}
