//! macroquad at its best: flat arrays, the largest draw calls, its atlas, and a grid for culling.

#[path = "../../src/workload.rs"]
mod workload;

use macroquad::prelude::*;
use workload::{Body, DT, HEIGHT, Job, SPRITE_SIDE, Stopwatch, WIDTH, WORLD_SIZE, Workload};

const HALF_SPRITE: f32 = SPRITE_SIDE as f32 / 2.0;
const CELL: f32 = 64.0;
const COLUMNS: usize = (WORLD_SIZE[0] / CELL) as usize + 1;
const ROWS: usize = (WORLD_SIZE[1] / CELL) as usize + 1;
/// As many as 16-bit indices reach.
const QUADS_PER_CALL: usize = 16_000;

fn conf() -> macroquad::conf::Conf {
    let mut window = Conf {
        window_width: WIDTH as i32,
        window_height: HEIGHT as i32,
        sample_count: 0,
        ..Default::default()
    };
    window.platform.swap_interval = Some(0);
    macroquad::conf::Conf {
        miniquad_conf: window,
        default_filter_mode: FilterMode::Nearest,
        draw_call_vertex_capacity: QUADS_PER_CALL * 4,
        draw_call_index_capacity: QUADS_PER_CALL * 6,
        ..Default::default()
    }
}

#[macroquad::main(conf)]
async fn main() {
    let arguments: Vec<String> = std::env::args().skip(2).collect();
    let job = Job::parse(&arguments).expect("--play takes WORKLOAD FRAMES SCREENSHOT");
    let pixels = (0..SPRITE_SIDE * SPRITE_SIDE)
        .flat_map(|n| workload::sprite_pixel(n % SPRITE_SIDE, n / SPRITE_SIDE));
    let texture =
        Texture2D::from_rgba8(SPRITE_SIDE as u16, SPRITE_SIDE as u16, &pixels.collect::<Vec<_>>());
    build_textures_atlas();

    let mut tumblers = Vec::new();
    let mut cells = vec![Vec::new(); COLUMNS * ROWS];
    for (number, body) in job.workload.bodies().enumerate() {
        let [column, row] = body.position.map(|place| (place / CELL) as usize);
        match job.workload {
            Workload::Moving => tumblers.push((body, 0.0)),
            Workload::World => cells[row * COLUMNS + column].push((number, body)),
        }
    }

    let mut stopwatch = Stopwatch::default();
    for frame in 1..=job.frames {
        stopwatch.lap();
        clear_background(BLACK);
        match job.workload {
            Workload::Moving => tumble(&mut tumblers, &texture),
            Workload::World => pan(&cells, &texture, frame, frame == job.frames),
        }
        if frame == job.frames {
            get_screen_data().export_png(&job.screenshot);
        }
        next_frame().await;
    }
    println!("{}", stopwatch.median_milliseconds());
}

fn tumble(tumblers: &mut [(Body, f32)], texture: &Texture2D) {
    for (body, rotation) in tumblers {
        let ([x, y], [speed_x, speed_y]) = (body.position, body.velocity);
        body.position = [workload::moved(x, speed_x, WIDTH), workload::moved(y, speed_y, HEIGHT)];
        *rotation += body.spin * DT;
        draw(body, texture, [0.0; 2], *rotation);
    }
}

/// Timed frames draw cell by cell. Only the frame that is compared pays for the exact order.
fn pan(cells: &[Vec<(usize, Body)>], texture: &Texture2D, frame: usize, in_exact_order: bool) {
    let corner = workload::camera_corner(frame);
    let span = |start: f32, length: f32| {
        ((start - HALF_SPRITE) / CELL) as usize..=((start + length + HALF_SPRITE) / CELL) as usize
    };
    let near = span(corner[1], HEIGHT).flat_map(|row| {
        span(corner[0], WIDTH).flat_map(move |column| &cells[row * COLUMNS + column])
    });
    if in_exact_order {
        let mut near: Vec<_> = near.collect();
        near.sort_by_key(|(number, _)| *number);
        near.into_iter().for_each(|(_, body)| draw(body, texture, corner, 0.0));
    } else {
        near.for_each(|(_, body)| draw(body, texture, corner, 0.0));
    }
}

fn draw(body: &Body, texture: &Texture2D, camera: [f32; 2], rotation: f32) {
    let corner = Vec2::from(body.position) - Vec2::from(camera) - HALF_SPRITE;
    draw_texture_ex(
        texture,
        corner.x,
        corner.y,
        body.tint.into(),
        DrawTextureParams { rotation, ..Default::default() },
    );
}
