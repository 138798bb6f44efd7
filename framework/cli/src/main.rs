//! `cargo footlight`: starts a game, and builds it for other platforms.

mod android;
mod annotate;
mod build;
mod bundle;
mod doctor;
mod edit;
mod hand_over;
mod icon;
mod ios;
mod markup;
mod new;
mod notices;
mod output;
mod payload;
mod project;
mod scaffold;
mod serve;
mod settings;
mod toolchain;
mod view;
mod viewer;
mod web;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

#[derive(Parser)]
#[command(bin_name = "cargo footlight", version, about)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Make a small game with an asset and a test
    New(new::Options),
    /// Build the game as a signed Android package
    Apk(android::ApkOptions),
    /// Build the game, with optimisations, as the app bundle that Google Play takes
    Aab(android::Options),
    /// Write an Android Studio project, to add Java libraries to the game
    Gradle(android::GradleOptions),
    /// Write an Xcode project for the game
    Ios(ios::Options),
    /// Build the game as a release for Windows, macOS or Linux
    Bundle(bundle::Options),
    /// Build the game as a folder of static files for a browser
    Web(web::Options),
    /// Run the game with the editor open
    Edit(edit::Options),
    /// Show an image, sprite sheet, font or Tiled map as a game would read it
    View(view::Options),
    /// Write what lua-language-server needs to complete and check the game's scripts
    Annotate(project::Selection),
    /// Say what is missing from this machine, and how to get it
    Doctor,
}

fn main() -> ExitCode {
    // Cargo passes the subcommand's own name first; a direct call does not.
    let words = std::env::args_os()
        .enumerate()
        .filter(|(place, word)| !(*place == 1 && word == "footlight"));
    let outcome = match Arguments::parse_from(words.map(|(_, word)| word)).command {
        Command::New(options) => new::run(&options),
        Command::Apk(options) => android::apk(&options),
        Command::Aab(options) => android::aab(&options),
        Command::Gradle(options) => android::gradle(&options),
        Command::Ios(options) => ios::run(&options),
        Command::Bundle(options) => bundle::run(&options),
        Command::Web(options) => web::run(&options),
        Command::Edit(options) => edit::run(&options),
        Command::View(options) => view::run(&options),
        Command::Annotate(selection) => annotate::run(&selection),
        Command::Doctor => doctor::run(),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
