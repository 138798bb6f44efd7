//! The widget through which the game is seen.

use footlight::prelude::*;
use footlight::{Accessible, Click, Description, Hover, HoverPhase, Role, Wheel, WidgetChange};

use super::style;
use crate::command::Command;
use crate::view::{Mark, Pointer};

pub struct Viewport {
    widget: Widget,
    /// On screen.
    pub marks: Vec<Mark>,
}

impl Viewport {
    pub fn new() -> Self {
        let mut widget = Widget::new();
        widget.set_focusable(true);
        Self { widget, marks: Vec::new() }
    }
}

#[entity(extends(widget: Widget), implements(Renderable, Touchable, Accessible))]
impl Entity for Viewport {
    fn on_attach(&mut self, cx: &mut Context) {
        self.widget.on_attach(cx);
        self.listen(cx, 0, |_, _: &mut WidgetInput, _| Propagation::Stop);
        self.listen(cx, 0, |viewport, _: &mut WidgetChange, _| {
            viewport.set_clip(Some(viewport.bounds()))
        });
        self.listen(cx, 0, |_, wheel: &mut Wheel, cx| {
            Command::Pointer(Pointer::Wheel(wheel.notches, wheel.screen_position)).send(cx)
        });
        self.listen(cx, 0, |_, click: &mut Click, cx| {
            Command::Pointer(Pointer::Button(click.button, click.is_down, click.screen_position))
                .send(cx)
        });
        self.listen(cx, 0, |_, hover: &mut Hover, cx| {
            Command::Pointer(Pointer::Hover(
                (hover.phase != HoverPhase::Exit).then_some(hover.screen_position),
            ))
            .send(cx);
        });
    }
}

#[inherit]
impl Renderable for Viewport {
    fn render(&self, canvas: &mut Canvas) {
        canvas.in_world(|canvas| self.marks.iter().for_each(|mark| mark.draw(canvas)));
    }
}

impl Touchable for Viewport {
    fn on_touch(&mut self, touch: &Touch, cx: &mut Context) -> Propagation {
        if touch.phase() == TouchPhase::Down {
            cx.focus(cx.me());
        }
        Command::Pointer(Pointer::Touch(touch.pointer(), touch.phase(), touch.screen_position()))
            .send(cx);
        Propagation::Stop
    }

    /// So that a neighbour's reach takes no click from its edge.
    fn min_target_size(&self) -> f32 {
        style::CONTROL
    }
}

impl Accessible for Viewport {
    fn describe(&self) -> Description {
        Description::new(Role::Group, "View")
    }
}
