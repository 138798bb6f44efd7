//! What a menu costs while nobody touches it.

use std::process::Command;
use std::time::Instant;

use cpu_time::ProcessTime;
use footlight::prelude::*;

use crate::Outcome;
use crate::display::Xvfb;

const SECONDS_TO_SETTLE: f32 = 2.0;
const SECONDS_MEASURED: f32 = 10.0;

pub fn report() -> Outcome<()> {
    let server = Xvfb::start()?;
    println!("| Menu | Share of a core, % |\n| --- | --- |");
    for menu in ["still", "turning"] {
        let mut game = Command::new(std::env::current_exe()?);
        if !game.args(["--menu", menu]).env("DISPLAY", &server.display).status()?.success() {
            return Err(format!("the {menu} menu failed").into());
        }
    }
    Ok(())
}

/// A turning menu differs in every frame, and so is drawn.
pub fn play(is_turning: bool) -> footlight::Result<()> {
    let screen = move |cx: &mut Context| {
        let menu = cx.add_to(cx.hud(), Layout::column());
        cx.attach(menu, Anchored::to(Anchor::CENTER));
        for label in ["Play", "Levels", "Settings", "Credits", "Quit"] {
            cx.add_to(menu, Button::new(label, |_, _| {}));
        }
        if is_turning {
            cx[menu].add_animation(Tween::rotate_by(1.0, 1.0).forever());
        }
        cx.after(SECONDS_TO_SETTLE, move |cx| {
            let (cpu, wall) = (ProcessTime::now(), Instant::now());
            cx.after(SECONDS_MEASURED, move |cx| {
                let share = 100.0 * cpu.elapsed().div_duration_f64(wall.elapsed());
                println!("| {} | {share:.2} |", if is_turning { "Turning" } else { "Still" });
                cx.quit();
            });
        });
    };
    App::new("Menu", screen).run()
}
