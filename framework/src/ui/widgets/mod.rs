//! The built-in widgets.

mod button;
mod color_picker;
mod drag_slot;
mod dropdown;
mod label;
mod line;
mod list;
mod menu;
mod pager;
mod progress_bar;
mod scroll_list;
mod slider;
mod split_pane;
mod swipe;
mod tabs;
mod text_field;
mod toggle;

use std::fmt;

pub use button::Button;
pub use color_picker::ColorPicker;
pub use drag_slot::DragSlot;
pub use dropdown::Dropdown;
pub use label::Label;
pub use list::{ListView, TreeView};
pub use pager::Pager;
pub use progress_bar::ProgressBar;
pub use scroll_list::ScrollList;
pub use slider::Slider;
pub use split_pane::SplitPane;
pub use tabs::Tabs;
pub use text_field::{NumberField, TextField};
pub use toggle::Toggle;

use crate::scene::{Context, Propagation};

type Action<W> = Box<dyn FnMut(&mut W, &mut Context)>;

/// What a game has a widget do. It is empty while it runs.
struct Handler<W>(Option<Action<W>>);

impl<W> Handler<W> {
    const NONE: Self = Self(None);

    fn new(action: impl FnMut(&mut W, &mut Context) + 'static) -> Self {
        Self(Some(Box::new(action)))
    }

    fn is_set(&self) -> bool {
        self.0.is_some()
    }

    fn call(widget: &mut W, which: fn(&mut W) -> &mut Self, cx: &mut Context) {
        if let Some(mut action) = which(widget).0.take() {
            action(widget, cx);
            which(widget).0.get_or_insert(action);
        }
    }
}

impl<W> fmt::Debug for Handler<W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Handler")
    }
}

fn stop_if(is_handled: bool) -> Propagation {
    if is_handled { Propagation::Stop } else { Propagation::Continue }
}
