//! The entities of one type, for what needs them in every step and cannot search the scene.

use crate::scene::{Context, Handle, Scene};

pub(super) struct Roster<T>(Vec<Handle<T>>);

impl<T: 'static> Roster<T> {
    /// Lists the entity whose callback is running.
    pub fn join(cx: &mut Context) {
        if cx.try_resource::<Self>().is_none() {
            cx.install(|cx| cx.set_resource(Self(Vec::new())));
        }
        let mut all = std::mem::take(&mut cx.resource_mut::<Self>().0);
        // Those that are gone are dropped only when it is full, so that joining seldom goes over them all.
        if all.len() == all.capacity() {
            all.retain(|member| cx.contains(*member));
            all.reserve(all.len());
        }
        if let Err(place) = all.binary_search_by_key(&cx.me(), |member| member.id()) {
            all.insert(place, cx.me().cast());
        }
        cx.resource_mut::<Self>().0 = all;
    }

    /// Oldest first.
    pub fn of(scene: &Scene) -> impl Iterator<Item = Handle<T>> {
        let all = scene.try_resource::<Self>().into_iter().flat_map(|roster| &roster.0);
        all.copied().filter(|member| scene.contains(*member))
    }
}
