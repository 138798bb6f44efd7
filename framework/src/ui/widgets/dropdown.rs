use glam::{Vec2, vec2};

use super::line::inside_padding;
use super::menu::{Chosen, Menu};
use super::{Button, Handler, stop_if};
use crate::draw::Canvas;
use crate::scene::{Context, Entity, EntityExt, Propagation, Renderable};
use crate::ui::widget::{BUILT_IN, draw_chevron, widget_builders};
use crate::ui::{Accessible, Description, Role, WidgetInput};
use crate::{entity, inherit};

/// The room for its arrow, in controls' heights.
const ARROW_ROOM: f32 = 0.5;

/// A [`Button`] that shows one of several options, and opens a menu of them all. Back, or a touch beside the menu, closes that.
///
/// ```
/// # use footlight::{Dropdown, prelude::*};
/// let rate = Dropdown::new(["30", "60"], 1, |rate, cx| cx.device_mut().set_frame_rate_cap(Some([30, 60][rate.selected()])));
/// assert_eq!(rate.text(), "60");
/// ```
#[derive(Debug)]
#[doc(alias("Spinner", "OptionButton", "SelectBox", "ComboBox"))]
pub struct Dropdown {
    button: Button,
    options: Vec<String>,
    selected: usize,
    on_change: Handler<Self>,
}

impl Dropdown {
    /// `on_change` hears what the player chooses, and not [`set_selected`](Self::set_selected).
    pub fn new(
        options: impl IntoIterator<Item: Into<String>>,
        selected: usize,
        on_change: impl FnMut(&mut Self, &mut Context) + 'static,
    ) -> Self {
        let mut dropdown = Self {
            button: Button::plain(""),
            options: Vec::new(),
            selected,
            on_change: Handler::new(on_change),
        };
        dropdown.button.room_beside = ARROW_ROOM;
        dropdown.set_options(options);
        dropdown
    }

    widget_builders!();

    /// Replaces the options.
    pub fn set_options(&mut self, options: impl IntoIterator<Item: Into<String>>) {
        self.options = options.into_iter().map(Into::into).collect();
        self.set_selected(self.selected);
    }

    /// The number of the chosen option, from 0.
    pub fn selected(&self) -> usize {
        self.selected.min(self.options.len().saturating_sub(1))
    }

    /// Chooses an option, or the last if there are too few.
    pub fn set_selected(&mut self, option: usize) {
        self.selected = option;
        self.button.set_text(self.options.get(self.selected()).map_or("", String::as_str));
    }

    fn on_input(&mut self, input: &mut WidgetInput, cx: &mut Context) -> Propagation {
        let activates = *input == WidgetInput::Activate;
        if activates && self.is_enabled() && !self.options.is_empty() {
            Menu::open(self.options.clone(), Some(self.selected()), self.bounds(), cx);
        }
        stop_if(activates)
    }

    fn on_chosen(&mut self, &mut Chosen(option): &mut Chosen, cx: &mut Context) {
        if option != self.selected() {
            self.set_selected(option);
            Handler::call(self, |dropdown| &mut dropdown.on_change, cx);
            self.send_signal(self.selected(), cx);
        }
    }
}

#[entity(extends(button: Button), implements(Renderable, Accessible))]
impl Entity for Dropdown {
    fn on_attach(&mut self, cx: &mut Context) {
        // Before the button's own listener, which would stop the click.
        self.listen(cx, BUILT_IN, Self::on_input);
        self.listen(cx, BUILT_IN, Self::on_chosen);
        self.button.on_attach(cx);
    }
}

#[inherit]
impl Renderable for Dropdown {
    fn render(&self, canvas: &mut Canvas) {
        self.paint(canvas, |canvas, theme| {
            self.draw_face(canvas, self.is_pressed());
            let (mut room, beside) =
                (inside_padding(self.bounds(), theme), ARROW_ROOM * theme.control_size);
            draw_chevron(
                canvas,
                vec2(room.max.x - beside / 3.0, 0.0) * self.flip(),
                Vec2::Y,
                theme,
            );
            room.max.x -= beside;
            self.draw_content(canvas, room, 0.0);
        });
    }
}

impl Accessible for Dropdown {
    fn describe(&self) -> Description {
        Description::new(Role::Dropdown, "").with_value(self.text())
    }
}

#[cfg(feature = "prefab")]
mod kind {
    use super::*;
    use crate::inspect::{Inspect, KindBuilder, fields};

    impl Inspect for Dropdown {
        fn kind() -> KindBuilder<Self> {
            let kind = KindBuilder::new(|_| {
                Ok(Self { on_change: Handler::NONE, ..Self::new([""; 0], 0, |_, _| {}) })
            });
            fields!(kind.base::<crate::ui::Widget>(|dropdown| dropdown, |dropdown| dropdown).focusable(), |dropdown| {
                /// What can be chosen.
                param options: Vec<String> = Vec::new() => dropdown.options.clone(), dropdown.set_options(options);
                /// The number of the one that is, from 0.
                param selected: usize = 0 => dropdown.selected, dropdown.set_selected(selected);
                /// The name of the signal that it broadcasts, with the option's number, when the player has chosen another.
                param signal: Option<String> => dropdown.signal.clone(), dropdown.signal = signal;
            })
            .closure("on_change", |dropdown| dropdown.on_change.is_set())
            .entity()
        }
    }
}
