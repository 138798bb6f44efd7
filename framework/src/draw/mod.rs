//! From what entities draw to a list that a back end can show.
//!
//! An entity draws on a [`Canvas`], which keeps a [`Recording`] in the entity's own space. Each
//! frame, the recordings on screen are transformed into the [`DrawList`], in pixels.

mod atlas;
mod camera;
mod canvas;
mod list;
mod mesh;
mod page;
mod primitive;
mod recording;
mod stats;
mod viewport;

pub use camera::Camera;
pub use canvas::{Canvas, Filter};
pub use list::DrawList;
pub use mesh::{Mesh, Vertex};
pub(crate) use page::{Page, Slot};
pub(crate) use primitive::{Corner, Primitive, Quad, Sampling};
pub(crate) use recording::{Pen, Recording};
pub use stats::FrameStats;
pub use viewport::{Insets, Scaling, Viewport};
