//! A number that tells two runs of a game apart.
//!
//! It is part of the format. So it is made only of what a game can observe, and is never changed.

use crc32fast::Hasher;

use crate::gameplay::Health;
use crate::scene::{Entity, EntityExt};
use crate::sprite::TextSprite;
use crate::stage::stack::Stack;

/// Numbers are rounded to this many parts of a unit, which hides most of the last bits that differ
/// from one platform's trigonometry to another's.
const PARTS: f32 = 64.0;

pub(super) fn of(stack: &Stack) -> u32 {
    let mut digest = Digest::default();
    digest.bytes.extend((stack.entries.len() as u32).to_le_bytes());
    digest.bytes.extend(stack.host.random.clone().bits().to_le_bytes());
    if let Some(scene) = stack.top() {
        for (handle, entity) in scene.all::<dyn Entity>() {
            digest.add_entity(entity);
            digest.add_numbers(scene.component::<Health>(handle).map(Health::current));
            digest.flush_if_longer_than(1 << 10);
        }
    }
    digest.flush_if_longer_than(0);
    digest.hasher.finalize()
}

#[derive(Default)]
struct Digest {
    hasher: Hasher,
    /// The hasher is many times quicker on long runs.
    bytes: Vec<u8>,
}

impl Digest {
    fn add_entity(&mut self, entity: &dyn Entity) {
        if let Some(placed) = entity.as_transformable().map(|placed| placed.transform()) {
            let (position, scale) = (placed.position, placed.scale);
            self.add_numbers([position.x, position.y, scale.x, scale.y, placed.rotation]);
        }
        self.bytes.extend(entity.as_renderable().map(|look| u8::from(look.is_visible())));
        if let Some(label) = entity.cast::<TextSprite>() {
            self.bytes.extend(label.text().as_bytes());
        }
    }

    fn add_numbers(&mut self, numbers: impl IntoIterator<Item = f32>) {
        for number in numbers {
            self.bytes.extend(((number * PARTS).round() as i32).to_le_bytes());
        }
    }

    fn flush_if_longer_than(&mut self, length: usize) {
        if self.bytes.len() > length {
            self.hasher.update(&self.bytes);
            self.bytes.clear();
        }
    }
}
