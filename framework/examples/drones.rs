//! Logic with no body: linked to an entity, belonging to a scene, and outliving scenes.

use footlight::prelude::*;

/// Swings the entity that it is linked to, and ends with it.
struct Swing;

impl Drone for Swing {
    fn update(&mut self, me: DroneId, cx: &mut Context) {
        let angle = 0.3 * (3.0 * cx.elapsed() as f32).sin();
        if let Some(sign) = me.linked() {
            cx[sign].expect::<dyn Transformable>().set_rotation(angle);
        }
    }
}

/// Hangs up a new sign whenever there is none.
struct SignMaker;

impl Drone for SignMaker {
    fn update(&mut self, _: DroneId, cx: &mut Context) {
        if cx.named("sign").is_none() {
            let place = cx.random().point_in(Rect::new(250.0, 170.0, 460.0, 160.0));
            let label = TextSprite::new("Click me down").with_font_size(40.0).at(place);
            let sign = cx.add(TouchButton::new(label, |_, cx| _ = cx.remove(cx.me())));
            cx.set_name(sign, "sign");
            cx.link_drone(sign, Swing);
        }
    }
}

/// Keeps time across rooms, and shows it in each.
#[derive(Default)]
struct Clock {
    seconds: f32,
    rooms: u32,
    face: Option<Handle<TextSprite>>,
}

impl Drone for Clock {
    fn on_start(&mut self, _: DroneId, cx: &mut Context) {
        self.rooms += 1;
        self.face = Some(cx.add(TextSprite::new("").at(vec2(480.0, 60.0))));
    }

    fn update(&mut self, _: DroneId, cx: &mut Context) {
        self.seconds += cx.dt();
        if let Some(face) = self.face.and_then(|face| cx.get_mut(face)) {
            face.set_text(format!("Room {}, after {:.1} s", self.rooms, self.seconds));
        }
    }
}

fn room(cx: &mut Context) {
    cx.set_background(Color::hex(0x1d2340));
    cx.add_drone(SignMaker);
    let door = TextSprite::new("Click here for the next room").with_color(Color::hex(0xffb347));
    cx.add(TouchButton::new(door.at(vec2(480.0, 440.0)), |_, cx| cx.replace_screen(room)));
}

fn main() -> footlight::Result<()> {
    let first_room = |cx: &mut Context| {
        cx.add_global_drone(Clock::default());
        room(cx);
    };
    App::new("Drones", first_room).run_with(Flags::from_args())
}
