//! The line along the bottom: what has just happened or what the mouse will do, and where that is.

use footlight::prelude::*;

use super::controls::Caption;
use super::style;
use crate::view::View;

pub struct Status {
    notice: Option<(String, Color)>,
    message: Handle<Caption>,
    place: Handle<Caption>,
}

/// An error's message, as the start of a line.
pub fn sentence(message: &str) -> String {
    let is_path = message.split(' ').next().is_some_and(|word| word.contains(['.', '/', '_']));
    let first = message
        .chars()
        .take(1)
        .map(|letter| if is_path { letter } else { letter.to_ascii_uppercase() });
    first.chain(message.chars().skip(1)).collect()
}

impl Status {
    pub fn add(cx: &mut Context, parent: Handle<Layout>) -> Self {
        let bar = cx.add_to(parent, style::row());
        let [message, place] =
            [None, Some(220.0)].map(|width| cx.add_to(bar, Caption::new("", style::FAINT, width)));
        cx[place].anchor = Anchor::RIGHT;
        Self { notice: None, message, place }
    }

    pub fn say(&mut self, news: &str) {
        self.notice = Some((news.into(), style::TEXT));
    }

    pub fn refuse(&mut self, cause: &str) {
        self.notice = Some((sentence(cause.lines().next().unwrap_or_default()), style::ERROR));
    }

    pub fn clear(&mut self) {
        self.notice = None;
    }

    pub fn refresh(&self, view: &View, cx: &mut Context) {
        let hint = if view.shows_the_game() {
            "The game has the mouse and the keys. Tab goes back to the scene."
        } else {
            view.mode.hint()
        };
        let (message, color) =
            self.notice.clone().unwrap_or((format!("{hint}  F1 lists the keys."), style::FAINT));
        Caption::set(cx, self.message, &message, color);
        let point = view
            .mouse
            .map(|mouse| view.camera.to_world(mouse).floor() + 0.0)
            .map(|Vec2 { x, y }| format!("{x}, {y}     "));
        let place = format!("{}{:.0}% ", point.unwrap_or_default(), 100.0 * view.camera.zoom);
        Caption::set(cx, self.place, if view.shows_the_game() { "" } else { &place }, style::FAINT);
    }
}
