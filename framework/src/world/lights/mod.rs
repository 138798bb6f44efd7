//! Darkness, and the lights in it. The `service` works out the `visibility` of each `light` when that or a solid near it has
//! changed, and gives those to the draw list for the `ambient` light to draw.

mod ambient;
mod light;
mod service;
mod visibility;

pub use ambient::AmbientLight;
pub use light::Light;
