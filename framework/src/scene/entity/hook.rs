//! How a base's hook is run when an override has left it out.

use super::{Activity, Entity};
use crate::scene::Context;

/// One of an entity's hooks.
#[derive(Clone, Copy)]
pub enum Hook {
    /// `on_attach`.
    Attach,
    /// `on_detach`.
    Detach,
    /// `update`.
    Update,
    /// `fixed_update`.
    FixedUpdate,
}

impl Hook {
    /// Runs it in the nearest base that cannot do without it.
    #[inline]
    pub fn run_in_base(self, entity: &mut (impl Entity + ?Sized), cx: &mut Context) -> Activity {
        entity.base_mut().map_or(Activity::Asleep, |base| base.__run_omitted(self, cx))
    }

    /// Follows the scene's call of it. `#[entity]` does this within the hook, but an impl by hand does not.
    pub(in crate::scene) fn complete(self, entity: &mut dyn Entity, cx: &mut Context) {
        if cx.__hooks_run() == 0 {
            self.run_in_base(entity, cx);
        }
    }
}

/// Spares generated code a closure that is called where it stands, which lints would flag.
#[inline(always)]
pub fn call<R>(body: impl FnOnce() -> R) -> R {
    body()
}
