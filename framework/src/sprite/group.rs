use super::Sprite;
use crate::scene::{Entity, Renderable};
use crate::{entity, inherit};

/// A parent for entities that move, fade or hide together. It extends [`Sprite`].
///
/// Alpha applies to each child alone, so overlapping children show through each other. With
/// [`Effect::flatten`](crate::Effect::flatten) it fades as one.
///
/// ```
/// # use footlight::prelude::*;
/// # let mut scene = Scene::new();
/// let village = scene.add(Group::y_sorted());
/// scene.add_to(village, TextSprite::new("in front").at(vec2(0.0, 20.0)));
/// scene.add_to(village, TextSprite::new("behind").at(vec2(0.0, 10.0)));
/// ```
#[derive(Debug, Default)]
#[doc(alias("ViewGroup", "Container"))]
pub struct Group {
    sprite: Sprite,
    is_y_sorted: bool,
}

impl Group {
    /// A group whose children of equal z are drawn in the order they joined it.
    pub fn new() -> Self {
        Self::default()
    }

    /// A group whose children of equal z are drawn from the smallest y to the largest, as a
    /// top-down game needs. Anchor them at their feet.
    pub fn y_sorted() -> Self {
        Self { sprite: Sprite::new(), is_y_sorted: true }
    }
}

#[entity(extends(sprite: Sprite), implements(Renderable))]
impl Entity for Group {}

#[inherit]
impl Renderable for Group {
    fn sorts_children_by_y(&self) -> bool {
        self.is_y_sorted
    }
}

#[cfg(feature = "prefab")]
mod kind {
    use super::*;
    use crate::inspect::{Inspect, KindBuilder, fields};

    impl Inspect for Group {
        fn kind() -> KindBuilder<Self> {
            fields!(KindBuilder::new(|_| Ok(Self::new())), |group| {
                /// Whether children of equal z are drawn from the smallest y to the largest.
                param y_sorted: bool = false => group.is_y_sorted;
            })
            .entity()
        }
    }
}
