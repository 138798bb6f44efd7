//! Plays an ink story in the terminal.

use std::io::{self, Write};

use anyhow::Result;
use footlight::__viewer::raw_line;
use footlight::{Assets, Context, Scene, Story};

pub fn play(assets: &Assets, path: &str) -> Result<()> {
    let story = Story::load(assets, path)?;
    let outcome = Scene::new().with_context(|cx| {
        cx.set_shared(story);
        tell(&mut io::stdout(), cx)
    });
    // A reader that has seen enough, as `head` has, is no failure.
    let is_cut_off = |error: &anyhow::Error| {
        error
            .downcast_ref::<io::Error>()
            .is_some_and(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
    };
    outcome.or_else(|error| if is_cut_off(&error) { Ok(()) } else { Err(error) })
}

fn tell(out: &mut impl Write, cx: &mut Context) -> Result<()> {
    let (mut story, mut answers) = (cx.story(), io::stdin().lines());
    loop {
        while let Some(line) = story.next_line()? {
            write!(out, "{}", raw_line(&line))?;
            if !line.tags().is_empty() {
                writeln!(out, "# tags: {}", line.tags().join(", "))?;
            }
        }
        let choices = story.choices()?;
        if choices.is_empty() {
            return Ok(());
        }
        writeln!(out)?;
        (1..)
            .zip(&choices)
            .try_for_each(|(number, choice)| writeln!(out, "{number}: {}", raw_line(choice)))?;
        let choice = loop {
            write!(out, "?> ")?;
            out.flush()?;
            let Some(answer) = answers.next().transpose()? else { return Ok(()) };
            match answer.trim_start_matches('\u{feff}').trim().parse::<usize>() {
                Ok(number) if (1..=choices.len()).contains(&number) => break number - 1,
                _ => eprintln!("Type a number from 1 to {}.", choices.len()),
            }
        };
        story.choose(choice)?;
    }
}
