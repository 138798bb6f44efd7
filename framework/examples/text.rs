//! The smallest game: `cargo run -p footlight --example hello`.

use footlight::prelude::*;

fn main() -> footlight::Result<()> {
    let screen = |cx: &mut Context| {
        cx.set_background(Color::hex(0x1d2340));
        let greeting = TextSprite::new("Hello, Footlight").with_font_size(64.0);
        cx.add(greeting.at(vec2(480.0, 270.0)));
    };
    App::new("Hello", screen).run_with(Flags::from_args())
}
