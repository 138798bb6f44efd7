//! What a large font costs to load and first draw with, beside handing it to fontdue whole.

use std::fs;

use cpu_time::ProcessTime;
use footlight::prelude::*;

use crate::Outcome;

/// Enough kinds of letter for a screen of dialogue.
const LETTERS: std::ops::Range<char> = '\u{4e00}'..'\u{4ec8}';
const SIZE: f32 = 32.0;

fn resident_megabytes() -> Outcome<f64> {
    let status = fs::read_to_string("/proc/self/status")?;
    let line =
        status.lines().find_map(|row| row.strip_prefix("VmRSS:")).ok_or("there is no VmRSS")?;
    Ok(line.trim_end_matches("kB").trim().parse::<f64>()? * 1024.0 / 1e6)
}

/// Returns the font, so that the next contestant cannot reuse its memory.
fn measure<F>(name: &str, load: impl FnOnce() -> Outcome<F>, draw: impl FnOnce(&F)) -> Outcome<F> {
    let (before, start) = (resident_megabytes()?, ProcessTime::now());
    let font = load()?;
    let loaded = start.elapsed();
    draw(&font);
    let [loading, drawing] =
        [loaded, start.elapsed() - loaded].map(|time| time.as_secs_f64() * 1e3);
    println!("| {name} | {loading:.0} | {drawing:.0} | {:.0} |", resident_megabytes()? - before);
    Ok(font)
}

pub fn report(path: &str) -> Outcome<()> {
    let bytes = fs::read(path).map_err(|cause| format!("{path}: {cause}"))?;
    let mut game = Harness::new(App::new("Font", |_: &mut Context| {}));
    println!(
        "| | Loading, ms | The first 200 letters, ms | Memory, MB |\n| --- | --- | --- | --- |"
    );
    let show = |font: &Font| {
        let text = TextSprite::new(String::from_iter(LETTERS)).with_font(font).with_font_size(SIZE);
        game.with_context(|cx| cx.add(text.with_max_width(900.0).at(vec2(480.0, 270.0))));
        game.frame(0.0);
    };
    let _ours = measure("Footlight", || Ok(Font::from_bytes(path, &bytes)?), show)?;
    let rasterize = |font: &fontdue::Font| {
        LETTERS.for_each(|letter| _ = std::hint::black_box(font.rasterize(letter, SIZE)))
    };
    measure(
        "fontdue alone",
        || Ok(fontdue::Font::from_bytes(&*bytes, Default::default())?),
        rasterize,
    )?;
    Ok(())
}
