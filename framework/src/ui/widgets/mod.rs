//! The built-in widgets.

mod button;
mod label;
mod pager;
mod progress_bar;
mod scroll_list;
mod slider;
mod swipe;
mod text_field;
mod toggle;

pub use button::Button;
pub use pager::Pager;
pub use progress_bar::ProgressBar;
pub use scroll_list::ScrollList;
pub use slider::Slider;
pub use text_field::TextField;
pub use toggle::Toggle;

use crate::scene::{Context, Propagation};

type ChangeHandler<V> = Box<dyn FnMut(V, &mut Context)>;

fn stop_if(is_handled: bool) -> Propagation {
    if is_handled { Propagation::Stop } else { Propagation::Continue }
}
