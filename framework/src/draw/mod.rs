//! From what entities draw to a list that a back end can show.
//!
//! An entity draws on a [`Canvas`], which keeps a [`Recording`] in the entity's own space. Each
//! frame, the recordings on screen are transformed into the [`DrawList`], in pixels, but for a crowd's,
//! which are `retained`. A `layer` of them goes through `passes` to textures first.

mod atlas;
mod batch;
mod batches;
mod camera;
mod canvas;
mod effect;
mod ghosts;
mod insets;
mod layer;
mod lettering;
mod lighting;
mod list;
mod mask;
mod mesh;
mod overdraw;
mod page;
mod passes;
mod primitive;
mod recording;
mod retained;
mod shader;
mod stamp;
mod stats;
mod still;
mod unseen;
mod viewport;

pub use batch::BlendMode;
pub(crate) use batch::{Batch, BatchTexture, Blending, Equation, Shading};
pub use camera::Camera;
pub use canvas::{Canvas, Filter};
pub use effect::Effect;
pub(crate) use layer::{LayerStyle, OVERSCAN, OpenLayer};
pub(crate) use lighting::Beam;
pub(crate) use lighting::SIDES;
pub use list::DrawList;
pub use mesh::{Mesh, Vertex};
pub(crate) use page::{Page, Slot};
pub(crate) use primitive::{Corner, Primitive, Quad, Sampling};
pub(crate) use recording::{DrawParams, Recording};
pub(crate) use retained::{RetainedQuads, RetainedRun};
pub(crate) use shader::Program;
pub use shader::{Shader, Uniform};
pub use stamp::Stamp;
pub(crate) use stamp::Stamps;
pub use stats::FrameStats;
pub(crate) use still::LastFrame;
pub use viewport::{Insets, Scaling, Viewport};
