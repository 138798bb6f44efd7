//! The score to beat.

use footlight::Save;
use footlight::prelude::*;
use serde::{Deserialize, Serialize};

const SLOT: &str = "best";

#[derive(Serialize, Deserialize)]
struct Best {
    score: u32,
}

impl Save for Best {}

/// `None` until a game has scored and ended.
pub fn load(cx: &mut Context) -> Option<u32> {
    let best = cx.saves().load::<Best>(SLOT).inspect_err(|error| log::warn!("{error}"));
    Some(best.ok()??.score)
}

/// Keeps a score if it is the best so far, and returns whether it is.
pub fn offer(score: u32, cx: &mut Context) -> bool {
    let is_best = score > load(cx).unwrap_or(0);
    if is_best && let Err(error) = cx.saves().save(SLOT, &Best { score }) {
        log::error!("{error}");
    }
    is_best
}
