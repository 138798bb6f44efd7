//! Aseprite's blend modes, on straight alpha. They are those of the W3C's Compositing and Blending, rounded as Aseprite
//! rounds them, so that each pixel is the one that the artist sees.

use std::array;

use glam::DVec3;

pub(super) const LAST_MODE: u16 = 18;
const LUMA: DVec3 = DVec3::new(0.3, 0.59, 0.11);

type Pixel = [i32; 4];

pub(super) fn blend(mode: u16, under: [u8; 4], over: [u8; 4], opacity: u8) -> [u8; 4] {
    let ([under, over], opacity) =
        ([under, over].map(|pixel| pixel.map(i32::from)), opacity.into());
    let mut result = cover(under, over, opacity);
    if mode != 0 && under[3] > 0 {
        let [r, g, b] = mix(mode, under, over);
        let mixed = cover(under, [r, g, b, over[3]], opacity);
        // The mode counts only as far as there is something beneath.
        for share in [under[3], times(under[3], times(over[3], opacity))] {
            result = array::from_fn(|at| result[at] + times(mixed[at] - result[at], share));
        }
    }
    result.map(|level| level as u8)
}

/// With 255 for 1.
fn times(a: i32, b: i32) -> i32 {
    let product = a * b + 128;
    (product + (product >> 8)) >> 8
}

fn ratio(a: i32, b: i32) -> i32 {
    if a == 0 {
        0
    } else if a >= b {
        255
    } else {
        (a * 255 + b / 2) / b
    }
}

fn cover(under: Pixel, over: Pixel, opacity: i32) -> Pixel {
    let share = times(over[3], opacity);
    if under[3] == 0 {
        return [over[0], over[1], over[2], share];
    }
    let alpha = share + under[3] - times(under[3], share);
    array::from_fn(
        |at| if at == 3 { alpha } else { under[at] + (over[at] - under[at]) * share / alpha },
    )
}

fn mix(mode: u16, under: Pixel, over: Pixel) -> [i32; 3] {
    let [below, above] =
        [under, over].map(|[r, g, b, _]| DVec3::new(r.into(), g.into(), b.into()) / 255.0);
    let color = match mode {
        12 => with_luma(with_saturation(above, below), below),
        13 => with_luma(with_saturation(below, above), below),
        14 => with_luma(above, below),
        15 => with_luma(below, above),
        _ => return array::from_fn(|at| mix_channel(mode, under[at], over[at])),
    };
    (color * 255.0).as_ivec3().to_array().map(|level| level.clamp(0, 255))
}

fn mix_channel(mode: u16, under: i32, over: i32) -> i32 {
    let screen = |a, b| a + b - times(a, b);
    let hard_light = |a, b| if b < 128 { times(a, 2 * b) } else { screen(a, 2 * b - 255) };
    match mode {
        1 => times(under, over),
        2 => screen(under, over),
        3 => hard_light(over, under),
        4 => under.min(over),
        5 => under.max(over),
        6 => ratio(under, 255 - over),
        7 => 255 - ratio(255 - under, over),
        8 => hard_light(under, over),
        9 => (soft_light(f64::from(under) / 255.0, f64::from(over) / 255.0) * 255.0).round() as i32,
        10 => (under - over).abs(),
        11 => under + over - 2 * times(under, over),
        16 => (under + over).min(255),
        17 => (under - over).max(0),
        _ => ratio(under, over),
    }
}

fn soft_light(under: f64, over: f64) -> f64 {
    let lightest =
        if under <= 0.25 { ((16.0 * under - 12.0) * under + 4.0) * under } else { under.sqrt() };
    under + (2.0 * over - 1.0) * if over <= 0.5 { under * (1.0 - under) } else { lightest - under }
}

fn with_luma(color: DVec3, model: DVec3) -> DVec3 {
    let mut color = color + (LUMA.dot(model) - LUMA.dot(color));
    let (luma, least, most) = (LUMA.dot(color), color.min_element(), color.max_element());
    if least < 0.0 {
        color = luma + (color - luma) * luma / (luma - least);
    }
    if most > 1.0 {
        color = luma + (color - luma) * (1.0 - luma) / (most - luma);
    }
    color
}

fn with_saturation(mut color: DVec3, model: DVec3) -> DVec3 {
    // Where two channels are equal, Aseprite can take one of them for both the least and the middle, or for both the
    // middle and the most. The other then stays as it was.
    let [r, g, b] = color.to_array();
    let least = if r < g.min(b) { 0 } else { 1 + usize::from(g >= b) };
    let most = if r > g.max(b) { 0 } else { 1 + usize::from(g <= b) };
    let middle = match (r > g, g > b) {
        (true, false) => 2 * usize::from(r > b),
        (false, true) => 2 * usize::from(b > r),
        _ => 1,
    };
    let (wanted, span) = (model.max_element() - model.min_element(), color[most] - color[least]);
    color[middle] = if span > 0.0 { (color[middle] - color[least]) * wanted / span } else { 0.0 };
    color[most] = if span > 0.0 { wanted } else { 0.0 };
    color[least] = 0.0;
    color
}
