//! A whole scene in a slot of the saves.

mod file;
mod globals;
mod kept;
mod rebase;
mod restore;
mod resume;
mod rows;
mod save;
mod view;

use file::Snapshot;

use super::invalid;
use crate::error::Result;
use crate::inspect::with_assets;
use crate::prefab::Factory;
use crate::scene::{Context, Scene};

/// # Snapshots
/// These can be called anywhere. They take effect once the scene is at rest: at the end of the frame or, outside
/// one, when the outermost callback has returned. Then `then` gets the outcome.
impl Factory {
    /// Saves a running scene in a slot of the [`Saves`](crate::Saves): its entities and all that they have, its resources,
    /// services, camera and clock, the random source, and those shared values and screen's fields whose types are kinds.
    ///
    /// ```
    /// # use footlight::{Assets, Factory, prelude::*};
    /// # let factory = Factory::new(Assets::default());
    /// let mut scene = Scene::new();
    /// scene.add(MovingEntity::new(TextSprite::new("o"), Motion::new().with_velocity(vec2(60.0, 0.0))));
    /// scene.advance(1.0);
    /// factory.save(&mut scene, "quick", |saved, _| saved.unwrap());
    ///
    /// scene.advance(5.0);
    /// factory.restore(&mut scene, "quick", |found, _| assert!(found.unwrap()));
    /// assert_eq!(scene.all::<TextSprite>().next().unwrap().1.position().x.round(), 60.0);
    /// ```
    ///
    /// The outcome is an error if the slot cannot be written, or if anything would be lost. The error names each such
    /// thing: a type that is not a kind, or a closure that no `on_attach` or `on_enter` will make again. Mark what need not be kept
    /// as [transient](Context::transient). The slot is then as it was.
    #[doc(alias("snapshot", "onSaveInstanceState", "quicksave"))]
    pub fn save(
        &self,
        scene: &mut Scene,
        slot: &str,
        then: impl FnOnce(Result<()>, &mut Context) + 'static,
    ) {
        let (factory, slot) = (self.clone(), slot.to_owned());
        scene.defer(move |cx| then(factory.save_now(&slot, cx), cx));
    }

    /// Makes the scene what it was when a slot was [saved](Self::save), also in another run of the game. The outcome is
    /// `false` if the slot is empty.
    ///
    /// What the screen's `on_enter` has made stays, with its handles and closures, and gets its stored fields. All else is
    /// made anew, and what is transient is left alone. Each entity and component has its `on_attach` again, and is awake.
    ///
    /// The outcome is an error if the snapshot is damaged, is from a later version, or names a kind or a field that the
    /// game no longer has. The scene is then as it was, and a copy of the file is kept aside.
    pub fn restore(
        &self,
        scene: &mut Scene,
        slot: &str,
        then: impl FnOnce(Result<bool>, &mut Context) + 'static,
    ) {
        let (factory, slot) = (self.clone(), slot.to_owned());
        scene.defer(move |cx| then(factory.restore_now(&slot, cx), cx));
    }

    fn version(&self) -> u32 {
        self.migrations().last().map_or(1, |(version, _)| *version)
    }

    fn save_now(&self, slot: &str, cx: &mut Context) -> Result<()> {
        let json = with_assets(self.assets(), || save::to_json(self, slot, cx))?;
        cx.saves().save_json(slot, self.version(), &json)
    }

    fn restore_now(&self, slot: &str, cx: &mut Context) -> Result<bool> {
        let restored = cx.saves().load_json(slot, self.version(), |file, version, json| {
            let snapshot = Snapshot::from_json(file, json, self, |top| {
                for (_, migrate) in self.migrations().iter().filter(|(own, _)| *own > version) {
                    top.for_each_mut(&mut |part| migrate(part));
                }
                top.for_each_mut(&mut |part| {
                    self.kind(part.kind()).into_iter().for_each(|kind| kind.upgrade(part))
                });
            })?;
            let failures = with_assets(self.assets(), || restore::restore(self, snapshot, cx))
                .map_err(|cause| invalid(file, format!("the snapshot does not fit: {cause}")))?;
            failures.into_iter().for_each(|cause| cx.report(invalid(file, cause)));
            Ok(())
        });
        Ok(restored?.is_some())
    }
}
