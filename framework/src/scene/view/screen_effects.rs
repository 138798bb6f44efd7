//! Effects on all that is on the screen.

use crate::draw::{DrawList, Effect, LayerStyle, OpenLayer};
use crate::scene::Scene;

/// The part of the picture that [`Scene::set_screen_effects`] applies its effects to.
///
/// ```
/// # use footlight::{Coverage, prelude::*};
/// // The world swims, and the HUD stays sharp.
/// fn make_dizzy(cx: &mut Context) {
///     cx.set_screen_effects(Coverage::World, &[Effect::blur(3.0)]);
/// }
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Coverage {
    /// The scene's background and world, and not its HUD.
    World,
    /// The screens that show beneath this one, if it is a dialog.
    Backdrop,
    /// The whole stage, from screen to screen until they are changed.
    Stage,
}

impl Scene {
    /// Replaces the effects on a whole screen. Their lengths are in screen units.
    ///
    /// ```
    /// # use footlight::{Coverage, prelude::*};
    /// fn pause(cx: &mut Context) {
    ///     cx.push_dialog(|cx: &mut Context| cx.set_screen_effects(Coverage::Backdrop, &[Effect::blur(4.0)]));
    /// }
    /// ```
    pub fn set_screen_effects(&mut self, coverage: Coverage, effects: &[Effect]) {
        effects.clone_into(match coverage {
            Coverage::World => &mut self.view.world_effects,
            Coverage::Backdrop => &mut self.view.backdrop_effects,
            Coverage::Stage => &mut self.host.effects,
        });
    }

    /// Those of the world and of the backdrop.
    #[cfg(feature = "prefab")]
    pub(crate) fn screen_effects(&self) -> [&[Effect]; 2] {
        [&self.view.world_effects, &self.view.backdrop_effects]
    }

    pub(crate) fn has_screen_effects(&self) -> bool {
        !(self.view.world_effects.is_empty() && self.view.backdrop_effects.is_empty())
    }

    /// Works the scene's own on all that has been drawn since `since`. `serial` is its screen's.
    pub(crate) fn apply_screen_effects(
        &self,
        coverage: Coverage,
        since: OpenLayer,
        serial: u64,
        list: &mut DrawList,
    ) {
        let effects = if coverage == Coverage::World {
            &self.view.world_effects
        } else {
            &self.view.backdrop_effects
        };
        if !effects.is_empty() {
            // From the top, where no entity's id is.
            let (owner, time) = (!(2 * serial + coverage as u64), self.schedule.clock.elapsed);
            list.close(
                since,
                &LayerStyle { effects, owner, time, ..LayerStyle::whole(self.viewport()) },
            );
        }
    }
}
