//! The basic widgets, in a layout that follows the window.

use footlight::prelude::*;

const PANEL: Color = Color::hex(0x262c4a);

fn add_form(cx: &mut Context, form: Handle<Layout>, status: Handle<TextSprite>) {
    let name = TextField::new("").with_hint("Your name");
    cx.add_to(
        form,
        name.on_change(move |name, cx| cx[status].set_text(format!("Hello, {}", name.text()))),
    );

    let bar = cx.add_to(form, ProgressBar::new(0.6));
    let slider = cx
        .add_to(form, Slider::new(0.0..=1.0, 0.6, move |me, cx| cx[bar].set_fraction(me.value())));
    cx.add_to(
        form,
        Toggle::new("Let the slider move", true, move |me, cx| cx[slider].set_enabled(me.is_on())),
    );

    let pager = cx.add_to(form, Pager::new(Layout::row().with_grow(1.0).with_padding(20.0)));
    for world in ["Forest", "Caves", "Sky"] {
        cx.add_to(pager, announcer(format!("{world}: swipe for more"), status));
    }
}

fn announcer(label: String, status: Handle<TextSprite>) -> Button {
    Button::new(label, move |button, cx| cx[status].set_text(button.text()))
}

fn enter(cx: &mut Context) {
    cx.set_background(Color::hex(0x1d2340));
    let page = cx.add(Layout::column().with_gap(16.0));
    cx.attach(page, Anchored::fill().with_margin(16.0));
    let status = cx.add_to(page, TextSprite::new("Touch, or use the arrow keys, Tab and Enter."));

    let halves = cx.add_to(page, Layout::row().with_grow(1.0).with_gap(16.0));
    let form = cx.add_to(halves, Layout::column().with_grow(1.0).with_background(PANEL));
    add_form(cx, form, status);
    let list =
        cx.add_to(halves, ScrollList::new(Layout::column().with_grow(1.0).with_background(PANEL)));
    for number in 1..=40 {
        cx.add_to(list, announcer(format!("Level {number}"), status));
    }
}

fn main() -> footlight::Result<()> {
    App::new("Widgets", enter).with_scaling(Scaling::Expand).run_with(Flags::from_args())
}
