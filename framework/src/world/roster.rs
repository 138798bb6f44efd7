//! The entities of one type, for what needs them in every step and cannot search the scene.

use crate::scene::{Context, Handle, Scene};

pub(super) struct Roster<T>(Vec<Handle<T>>);

impl<T: 'static> Roster<T> {
    /// Lists the entity whose callback is running.
    pub fn join(cx: &mut Context) {
        let mut all = Vec::from_iter(Self::of(cx).chain([cx.me().cast()]));
        all.sort_by_key(|member| member.id());
        all.dedup();
        match cx.try_resource_mut::<Self>() {
            Some(roster) => roster.0 = all,
            None => cx.install(|cx| cx.set_resource(Self(all))),
        }
    }

    /// Oldest first.
    pub fn of(scene: &Scene) -> impl Iterator<Item = Handle<T>> {
        let all = scene.try_resource::<Self>().into_iter().flat_map(|roster| &roster.0);
        all.copied().filter(|member| scene.contains(*member))
    }
}
