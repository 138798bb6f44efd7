//! Keeps a back end's buffers in step with the scene's retained quads.

use std::rc::{Rc, Weak};

use rustc_hash::FxHashMap;

use crate::draw::{Quad, RetainedQuads, RetainedRun};

/// A buffer is rewritten only after this many frames, when the GPU has finished reading it.
pub(super) const FRAMES_IN_FLIGHT: usize = 3;

/// Where a back end keeps its quads.
pub(super) trait QuadStore {
    type Buffer: Copy;

    fn create(&mut self, capacity: usize) -> Self::Buffer;
    fn upload(&mut self, buffer: Self::Buffer, first: usize, quads: &[Quad]);
    fn delete(&mut self, buffer: Self::Buffer);
}

/// An empty one uploads everything again, which is all that a lost context needs.
pub(super) struct QuadCache<B>(FxHashMap<*const RetainedQuads, Copies<B>>);

/// Quads that never change have one. Others take turns among them.
struct Copies<B> {
    /// It also keeps the address from being used again.
    original: Weak<RetainedQuads>,
    /// The latest first.
    copies: [Option<QuadCopy<B>>; FRAMES_IN_FLIGHT],
}

#[derive(Clone, Copy)]
struct QuadCopy<B> {
    buffer: B,
    capacity: usize,
    version: u64,
}

impl<B: Copy> QuadCache<B> {
    pub fn new() -> Self {
        Self(FxHashMap::default())
    }

    /// A buffer that holds the run's quads.
    pub fn get(&mut self, run: &RetainedRun, store: &mut impl QuadStore<Buffer = B>) -> B {
        let new = || Copies { original: Rc::downgrade(&run.quads), copies: [None; _] };
        let copies = &mut self.0.entry(Rc::as_ptr(&run.quads)).or_insert_with(new).copies;
        if let Some(latest) = copies[0].filter(|latest| latest.version == run.version) {
            return latest.buffer;
        }
        copies.rotate_right(1);
        if let Some(outgrown) = copies[0].take_if(|oldest| oldest.capacity < run.len()) {
            store.delete(outgrown.buffer);
        }
        let copy = copies[0].get_or_insert_with(|| {
            let capacity = run.len().next_power_of_two();
            QuadCopy { buffer: store.create(capacity), capacity, version: 0 }
        });
        let buffer = copy.buffer;
        run.quads.changes_since(copy.version, |first, quads| store.upload(buffer, first, quads));
        copy.version = run.version;
        buffer
    }

    /// Frees the buffers of quads that no scene has any more.
    pub fn sweep(&mut self, store: &mut impl QuadStore<Buffer = B>) {
        for (_, unused) in self.0.extract_if(|_, kept| kept.original.strong_count() == 0) {
            unused.copies.into_iter().flatten().for_each(|copy| store.delete(copy.buffer));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::prelude::*;
    use crate::{DrawList, Stage};

    /// A GPU's memory, and a count of what is sent to it.
    #[derive(Default)]
    struct Memory {
        buffers: Vec<Option<Vec<Option<Quad>>>>,
        bytes_uploaded: usize,
    }

    impl QuadStore for Memory {
        type Buffer = usize;

        fn create(&mut self, capacity: usize) -> usize {
            self.buffers.push(Some(vec![None; capacity]));
            self.buffers.len() - 1
        }

        fn upload(&mut self, buffer: usize, first: usize, quads: &[Quad]) {
            let buffer = self.buffers[buffer].as_mut().unwrap();
            (first..).zip(quads).for_each(|(index, quad)| buffer[index] = Some(*quad));
            self.bytes_uploaded += size_of_val(quads);
        }

        fn delete(&mut self, buffer: usize) {
            self.buffers[buffer].take().unwrap();
        }
    }

    /// Returns the bytes of shapes that the frame needs uploaded.
    fn show(list: &DrawList, cache: &mut QuadCache<usize>, memory: &mut Memory) -> usize {
        for run in &list.batches.retained {
            let buffer = cache.get(run, memory);
            let held = memory.buffers[buffer].as_ref().unwrap();
            assert!(run.quads.all().iter().zip(held).all(|(quad, held)| Some(*quad) == *held));
        }
        cache.sweep(memory);
        std::mem::take(&mut memory.bytes_uploaded) + size_of_val(&list.batches.quads[..])
    }

    /// The bytes of each frame, with so many moving among the still ones under a drifting camera.
    fn uploads(still: usize, moving: usize, on_frame: fn(&mut Context)) -> Vec<usize> {
        let mut stage = Stage::from(App::new("Backdrop", move |cx: &mut Context| {
            let image = Image::from_fn(4, 4, |_, _| Color::WHITE);
            for number in 0..still + moving {
                let place = cx.random().point_in(Rect::new(50.0, 50.0, 200.0, 200.0));
                let mut sprite = ImageSprite::new(&image).at(place);
                if moving > 0 && number % (1 + still / moving) == 0 {
                    sprite.add_animation(Tween::rotate_by(1.0, 1.0).forever());
                }
                cx.add(sprite);
            }
            cx.every(1.0 / 60.0, move |cx| {
                cx.camera_mut().position.x += 1.0;
                on_frame(cx);
            });
        }));
        let (mut cache, mut memory) = (QuadCache::new(), Memory::default());
        let uploads = Vec::from_iter((0..13).map(|_| {
            stage.advance(1.0 / 60.0);
            show(stage.draw(), &mut cache, &mut memory)
        }));
        drop(stage);
        cache.sweep(&mut memory);
        assert!(memory.buffers.iter().all(Option::is_none));
        // The first frame renders, the second finds the crowd, and the next three may each fill a buffer.
        uploads[2 + FRAMES_IN_FLIGHT..].to_vec()
    }

    #[test]
    fn the_bytes_uploaded_follow_what_has_changed() {
        // Sixteen quads go together.
        let each = 16 * size_of::<Quad>();
        for (still, moving) in [(10_000, 0), (10_000, 10), (100_000, 10), (100_000, 100)] {
            assert_eq!(uploads(still, moving, |_| {}), [moving * each; 8], "of {still}");
        }
    }

    #[test]
    fn a_sprite_that_is_added_among_many_does_not_have_them_uploaded_again() {
        let add = |cx: &mut Context| {
            let square = Image::from_fn(4, 4, |_, _| Color::WHITE);
            let sprite = cx.add(ImageSprite::new(square).at(vec2(100.0, 100.0)));
            cx.set_z(sprite, -1);
        };
        let most = uploads(100_000, 0, add).into_iter().max().unwrap();
        assert!(most < 100_000 * size_of::<Quad>() / 20, "{most} bytes");
    }
}
