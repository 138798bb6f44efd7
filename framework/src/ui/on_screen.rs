//! Puts on-screen controls away while the player uses something else.

use crate::scene::{Context, Renderable};

/// `is_put_away` is whether this has hidden it. One that the game has hidden stays so.
pub(super) fn follow_input(
    look: Option<&mut dyn Renderable>,
    is_put_away: &mut bool,
    cx: &Context,
) {
    let is_wanted = cx.controls().is_using_touch || cx.controls().always_shows_touch;
    if let Some(look) = look.filter(|look| if is_wanted { *is_put_away } else { look.is_visible() })
    {
        look.set_visible(is_wanted);
        *is_put_away = !is_wanted;
    }
}
