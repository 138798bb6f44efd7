//! Effects, two tunes that cross-fade, a bus's volume, and a hum that flies round the listener.

use std::f32::consts::TAU;

use footlight::prelude::*;
use footlight::{Bus, Ears, Playback, Sound, Soundable};

const CENTER: Vec2 = vec2(480.0, 230.0);

/// A plucked note, so many semitones above A.
fn pluck(semitones: f32, time: f32) -> f32 {
    let hertz = 440.0 * (semitones / 12.0).exp2();
    0.25 * (TAU * hertz * time).sin() * (time * 200.0).min(1.0) * (-20.0 * time).exp()
}

/// A game would use files: `res::THEME_OGG` will do wherever a sound is taken.
fn tune(notes: [f32; 4]) -> Sound {
    Sound::from_fn(1.2, |time| pluck(notes[(time / 0.3) as usize % 4], time % 0.3))
}

fn add_button(label: &str, x: f32, cx: &mut Context, act: impl Fn(&mut Context) + 'static) {
    let label = TextSprite::new(label).with_font_size(28.0).at(vec2(x, 470.0));
    cx.add(TouchButton::new(label, move |_, cx| act(cx)));
}

fn enter(cx: &mut Context) {
    cx.set_background(Color::hex(0x1d2340));
    cx.add(TextSprite::new("Tap the words below. Headphones help.").at(vec2(480.0, 30.0)));

    let listener = cx.add(TextSprite::new("☺").with_font_size(72.0).at(CENTER));
    cx.attach(listener, Ears::new());

    let mut angle = 0.0;
    let bee = TextSprite::new("♪").with_font_size(56.0).with_color(Color::hex(0xffb347));
    let bee = cx.add(bee.with_animation(animate(move |bee: &mut dyn Transformable, tick| {
        angle += tick.dt();
        bee.set_position(CENTER + Vec2::from_angle(angle) * vec2(400.0, 110.0));
        Progress::Running
    })));
    let hum = Sound::from_fn(1.0, |time| 0.2 * (TAU * 180.0 * time).sin().powi(3));
    cx.attach(bee, Soundable::playing(Playback::new(hum).looping().with_range(100.0, 520.0)));

    let note = Sound::from_fn(0.4, |time| pluck(7.0, time));
    add_button("Pluck", 130.0, cx, move |cx| {
        let pitch = cx.random().range(0.7..1.4);
        cx.audio().play(Playback::new(&note).with_pitch(pitch));
    });
    for (label, x, notes) in
        [("Major", 340.0, [-9.0, -5.0, -2.0, 3.0]), ("Minor", 550.0, [0.0, -5.0, -9.0, -12.0])]
    {
        let music = tune(notes);
        add_button(label, x, cx, move |cx| _ = cx.audio().play_music(&music, 1.5));
    }
    add_button("Mute music", 790.0, cx, |cx| {
        let audio = cx.audio();
        audio.set_bus_volume(Bus::MUSIC, 1.0 - audio.bus_volume(Bus::MUSIC));
    });
}

fn main() -> footlight::Result<()> {
    App::new("Sound", enter).run_with(Flags::from_args())
}
