//! macroquad at its best: flat arrays, the largest draw calls, its atlas, and a grid for culling.

mod backdrop;
#[path = "../../src/workload.rs"]
mod workload;

use backdrop::Backdrop;
use macroquad::prelude::*;
use workload::{
    ASCENT, Body, Cells, FONT_SIZE, HEIGHT, Job, SPRITE_SIDE, Stopwatch, WIDTH, Workload,
};

const HALF_SPRITE: f32 = SPRITE_SIDE as f32 / 2.0;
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
    let texture = |image| {
        let pixels = (0..SPRITE_SIDE * SPRITE_SIDE)
            .flat_map(|n| workload::sprite_pixel(image, n % SPRITE_SIDE, n / SPRITE_SIDE));
        Texture2D::from_rgba8(SPRITE_SIDE as u16, SPRITE_SIDE as u16, &pixels.collect::<Vec<_>>())
    };
    let textures = Vec::from_iter((0..job.workload.images()).map(texture));
    build_textures_atlas();
    let mut font = load_ttf_font_from_bytes(dejavu::sans_mono::regular()).expect("it is a font");
    font.set_filter(FilterMode::Nearest);

    let mut bodies =
        Vec::from_iter(job.workload.bodies_as_drawn().into_iter().map(|body| (body, 0.0)));
    let cells = Cells::new(job.workload);
    let mut backdrop =
        (job.workload == Workload::Backdrop).then(|| Backdrop::new(&bodies, &textures[0]));
    let mut labels =
        vec![String::new(); if job.workload == Workload::Labels { bodies.len() } else { 0 }];
    labels
        .iter_mut()
        .enumerate()
        .for_each(|(number, text)| _ = workload::write_label(text, number, 0));

    let mut stopwatch = Stopwatch::default();
    for frame in 1..=job.frames {
        stopwatch.lap();
        clear_background(BLACK);
        let corner = job.workload.camera_corner(frame).unwrap_or_default();
        if let Some(backdrop) = &mut backdrop {
            backdrop.draw(corner);
        } else if job.workload.is_panned() {
            cells.visit(corner, frame == job.frames, |body| draw(body, &textures, corner, 0.0));
        } else if job.workload == Workload::Labels {
            write(&mut labels, &bodies, &font, frame);
        } else {
            tumble(&mut bodies, &textures);
        }
        if frame == job.frames {
            get_screen_data().export_png(&job.screenshot);
        }
        next_frame().await;
    }
    stopwatch.print();
}

fn tumble(tumblers: &mut [(Body, f32)], textures: &[Texture2D]) {
    for (body, rotation) in tumblers {
        body.tumble(rotation);
        draw(body, textures, [0.0; 2], *rotation);
    }
}

fn write(labels: &mut [String], bodies: &[(Body, f32)], font: &Font, frame: usize) {
    for (number, (text, (body, _))) in labels.iter_mut().zip(bodies).enumerate() {
        workload::write_label(text, number, frame);
        let style = TextParams {
            font: Some(font),
            font_size: FONT_SIZE,
            color: body.tint.into(),
            ..Default::default()
        };
        draw_text_ex(&*text, body.position[0], body.position[1] + ASCENT, style);
    }
}

fn draw(body: &Body, textures: &[Texture2D], camera: [f32; 2], rotation: f32) {
    let corner = Vec2::from(body.position) - Vec2::from(camera) - HALF_SPRITE;
    draw_texture_ex(
        &textures[usize::from(body.image)],
        corner.x,
        corner.y,
        body.tint.into(),
        DrawTextureParams { rotation, ..Default::default() },
    );
}
