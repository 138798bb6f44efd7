//! Entities that take input: gestures, on-screen controls, and widgets with their layout and focus.

mod accessibility;
mod action_button;
mod focus;
mod gestures;
mod layout;
mod on_screen;
mod popup;
mod press;
mod skin;
mod stick;
mod theme;
mod tooltip;
mod touch_button;
mod upkeep;
mod widget;
mod widgets;

pub use accessibility::{AccessNode, Accessible, Assist, Description, Role};
pub use action_button::ActionButton;
#[cfg(target_os = "android")]
pub(crate) use focus::has_popup;
pub use gestures::{Gesture, GestureDetector};
pub use layout::{Anchored, Layout};
pub use skin::Skin;
pub use stick::VirtualStick;
pub use theme::Theme;
pub use tooltip::Tooltip;
pub use touch_button::TouchButton;
pub use widget::{Widget, WidgetChange, WidgetInput};
pub use widgets::{
    Button, ColorPicker, DragSlot, Dropdown, Label, ListView, NumberField, Pager, ProgressBar,
    ScrollList, Slider, SplitPane, Tabs, TextField, Toggle, TreeView,
};

use crate::scene::{Context, Service, Touch};

/// Android's least size for what a finger must hit, in density-independent pixels.
const FINGER_SIZE: f32 = 48.0;

/// Whether a touch is a drag that set out nearer to this axis than across it.
fn runs_along(touch: &Touch, axis: glam::Vec2) -> bool {
    touch.heading().dot(axis).abs() > touch.heading().perp_dot(axis).abs()
}

/// A service of the scene, which the first call adds.
fn service<'a, S: Service + Default>(cx: &'a mut Context) -> &'a mut S {
    if cx.service::<S>().is_none() {
        cx.install(|cx| cx.add_service(S::default()));
    }
    cx.service_mut().expect("it has just been added")
}
