//! The timers and listeners that a hook has made again.

use crate::document::pairing::Pairing;
use crate::inspect::History;
use crate::scene::{EntityId, Made, Scene, TimerId};

/// Gives the timers their times, and ends those and the listeners that had ended. `component` is a serial, or 0 for the
/// entity itself.
pub(in crate::document) fn restore_subscriptions(
    history: &History,
    entity: EntityId,
    component: u64,
    scene: &mut Scene,
) -> Result<(), String> {
    if history.made[Made::Timer as usize] == 0 && history.ended_listeners.is_empty() {
        return Ok(());
    }
    let made = scene.counts_of(if component == 0 { entity.serial() } else { component });
    // What a hook no longer makes is most likely what had ended.
    let fewer = |what: Made| history.made[what as usize].saturating_sub(made[what as usize]);
    let ended_listeners =
        history.ended_listeners.get(fewer(Made::Listener) as usize..).unwrap_or_default();

    let remade = scene.subscribed(entity).filter(|own| {
        own.component == component && own.origin.maker().is_some() && !own.origin.is_transient()
    });
    let mut timers = Vec::new();
    for own in Vec::from_iter(remade) {
        let ordinal = own.origin.ordinal();
        match own.timer() {
            Some(timer) => timers.push((ordinal, timer)),
            None if ended_listeners.binary_search(&(ordinal + fewer(Made::Listener))).is_ok() => {
                scene.end_subscription(own.subscription);
            }
            None => {}
        }
    }
    let ended = (history.made[Made::Timer as usize] - fewer(Made::Timer))
        .saturating_sub(history.timers.len() as u32);
    restore_timers(history, &timers, made[Made::Timer as usize], ended, scene)
}

fn restore_timers(
    history: &History,
    live: &[(u32, TimerId)],
    made: u32,
    ended: u32,
    scene: &mut Scene,
) -> Result<(), String> {
    let (stored, fresh) =
        (&history.timers, Vec::from_iter(live.iter().map(|(_, timer)| scene.timer_state(*timer))));
    let pairing = Pairing::new(stored.len(), live.len());
    let Pairing { partners, is_taken } = if made == history.made[Made::Timer as usize] {
        pairing.by(|place| stored[place].0, |place| live[place].0)
    } else {
        pairing
            .by(|place| stored[place].1.likeness(), |place| fresh[place].likeness())
            .by(|place| stored[place].1.repeats, |place| fresh[place].repeats)
    };
    let shift = history.time.map_or(0.0, |then| scene.clock().now() - then);
    for ((_, state), partner) in stored.iter().zip(&partners) {
        partner.iter().for_each(|place| scene.restore_timer(live[*place].1, *state, shift));
    }
    let mut others = Vec::from_iter((0..live.len()).filter(|place| !is_taken[*place]));
    others.sort_by_key(|place| fresh[*place].repeats);
    others.into_iter().take(ended as usize).for_each(|place| _ = scene.cancel_timer(live[place].1));
    if partners.contains(&None) {
        Err("a timer is lost, since its hook has not made it again".into())
    } else {
        Ok(())
    }
}
