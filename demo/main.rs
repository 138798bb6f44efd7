//! Plays Emberfield, or shows it off in screenshots where there is no display.

// A release opens no console on Windows.
#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

use footlight::{ErrorKind, Flags};

fn main() -> footlight::Result<()> {
    match emberfield::app().run_with(Flags::from_args()) {
        Err(error) if error.kind() == ErrorKind::NoDisplay => {
            println!(
                "Emberfield has {error}.\nIt plays itself for a moment instead, and saves screenshots:"
            );
            let folder = std::env::temp_dir().join(format!("emberfield-{}", std::process::id()));
            for screenshot in emberfield::autopilot::tour(&folder)? {
                println!("{}", screenshot.display());
            }
            Ok(())
        }
        outcome => outcome,
    }
}
