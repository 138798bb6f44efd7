//! Power-ups as components, on a knight whose own code knows nothing of them.

use footlight::prelude::*;

/// Takes the next blow, and goes.
struct Buckler;

impl Component for Buckler {
    fn on_attach(&mut self, _: &mut dyn Entity, cx: &mut Context) {
        // Above the 0 of `Health`, so that it hears the damage first.
        self.listen(cx, 5, |_, _: &mut Damage, _, cx| {
            cx.detach_self();
            Propagation::Stop
        });
    }

    fn render(&self, canvas: &mut Canvas) {
        canvas.rect(self.bounds(), Color::hex(0x3f6fb5));
    }

    fn bounds(&self) -> Rect {
        Anchor::CENTER.place(vec2(260.0, 120.0))
    }

    fn draw_priority(&self) -> i32 {
        1
    }
}

/// Writes its sibling's points on its owner.
struct Readout;

impl Component for Readout {
    fn update(&mut self, owner: &mut dyn Entity, cx: &mut Context) -> Activity {
        let points = cx.component::<Health>(cx.me()).map_or(0.0, Health::current);
        owner.expect::<TextSprite>().set_text(format!("Knight {points}"));
        Activity::Asleep
    }
}

fn enter(cx: &mut Context) {
    cx.set_background(Color::hex(0x1d2340));
    let knight = cx.add(TextSprite::new("").with_font_size(40.0).at(vec2(480.0, 220.0)));
    cx.attach(knight, Health::new(100.0));
    cx.attach(knight, Readout);
    cx.attach(knight, Buckler);
    cx.listen_to(knight, 0, |_: &mut Died, cx| {
        if let Some(health) = cx.component_mut::<Health>(cx.me()) {
            health.revive();
        }
    });

    let label = |text, x| TextSprite::new(text).with_color(Color::hex(0xffb347)).at(vec2(x, 420.0));
    cx.add(TouchButton::new(label("Click to strike", 200.0), move |_, cx| {
        cx.send(knight, Damage::new(15.0))
    }));
    cx.add(TouchButton::new(label("Give a buckler", 480.0), move |_, cx| {
        cx.attach(knight, Buckler)
    }));
    cx.add(TouchButton::new(label("Start or stop bleeding", 760.0), move |_, cx| {
        if !cx.detach::<Repeater<Damage>>(knight) {
            cx.attach(knight, Repeater::new(Damage::new(1.0), 0.25));
        }
    }));
}

fn main() -> footlight::Result<()> {
    App::new("Components", enter).run_with(Flags::from_args())
}
