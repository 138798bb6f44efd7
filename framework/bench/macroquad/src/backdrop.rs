//! Meshes that are built once. macroquad keeps nothing on the GPU, but it copies a mesh faster than it places sprites.

use macroquad::prelude::*;

use crate::workload::{Body, HEIGHT, WIDTH};
use crate::{HALF_SPRITE, QUADS_PER_CALL};

/// A mesh has to be smaller than a draw call.
const QUADS_PER_MESH: usize = QUADS_PER_CALL - 1;

pub struct Backdrop {
    meshes: Vec<Mesh>,
    /// Each with its turn to be drawn, and its rotation.
    movers: Vec<(usize, Body, f32)>,
}

impl Backdrop {
    pub fn new(bodies: &[(Body, f32)], texture: &Texture2D) -> Self {
        let mesh = |bodies: &[(Body, f32)]| Mesh {
            vertices: bodies.iter().flat_map(|(body, rotation)| quad(body, *rotation)).collect(),
            indices: (0..bodies.len() as u16)
                .flat_map(|quad| [0, 1, 2, 0, 2, 3].map(|corner| 4 * quad + corner))
                .collect(),
            texture: Some(texture.clone()),
        };
        let all = bodies.iter().enumerate().map(|(turn, &(body, rotation))| (turn, body, rotation));
        Self {
            meshes: bodies.chunks(QUADS_PER_MESH).map(mesh).collect(),
            movers: all.filter(|(_, body, _)| body.moves).collect(),
        }
    }

    pub fn draw(&mut self, corner: [f32; 2]) {
        for (turn, body, rotation) in &mut self.movers {
            body.tumble(rotation);
            let vertices = &mut self.meshes[*turn / QUADS_PER_MESH].vertices;
            vertices[*turn % QUADS_PER_MESH * 4..][..4].copy_from_slice(&quad(body, *rotation));
        }
        let size = vec2(WIDTH, HEIGHT);
        let target = Vec2::from(corner) + size / 2.0;
        set_camera(&Camera2D { target, zoom: 2.0 / size, ..Default::default() });
        self.meshes.iter().for_each(draw_mesh);
    }
}

fn quad(body: &Body, rotation: f32) -> [Vertex; 4] {
    [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y].map(|unit| {
        let offset = Vec2::from_angle(rotation).rotate((2.0 * unit - 1.0) * HALF_SPRITE);
        Vertex::new2((Vec2::from(body.position) + offset).extend(0.0), unit, body.tint.into())
    })
}
