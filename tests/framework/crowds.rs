//! A crowd whose quads stay on the GPU is drawn just as any other scene is.

use footlight::prelude::*;
use footlight::{Backend, Effect, Tolerance};

use crate::support::*;

on_both_backends!(a_crowd_follows_every_kind_of_edit, a_crowd_is_drawn_through_clips_and_effects);

/// Most squares lie on screen, and the rest around it.
const FIELD: Rect = Rect::new(-12.0, -12.0, 124.0, 124.0);
const SIDE: u32 = 2;

fn any_place(random: &mut Random) -> Vec2 {
    random.point_in(FIELD).round()
}

fn any_color(random: &mut Random) -> Color {
    let [red, green, blue, ..] = random.bits().to_le_bytes();
    Color::from_bytes([red, green, blue, 255])
}

fn add_square(parent: EntityId, image: &Image, cx: &mut Context) -> Handle<ImageSprite> {
    let spread = if cx.is_a::<ImageSprite>(parent) { 0.02 } else { 1.0 };
    let place = (any_place(cx.random()) * spread).round();
    let square = ImageSprite::new(image).with_grid(2, 1).with_filter(Filter::Nearest).at(place);
    let square = square.with_tint(any_color(cx.random()));
    cx.add_to(parent, square)
}

/// Paints by the manual's rules of order, with nothing kept from one frame to the next.
fn paint_by_the_rules(scene: &Scene, entity: EntityId, pixels: &mut [[Color; 100]; 100]) {
    let look = scene[entity].as_renderable();
    if look.is_some_and(|look| !look.is_visible() || look.alpha() == 0.0) {
        return;
    }
    let by_y = look.is_some_and(Renderable::sorts_children_by_y);
    let y = |child: EntityId| scene[child].as_transformable().unwrap().position().y as i32;
    let mut children = Vec::from_iter(scene.children(entity));
    children.sort_by_key(|&child| (scene.z(child), by_y.then(|| y(child))));
    let (behind, in_front): (Vec<_>, Vec<_>) =
        children.into_iter().partition(|child| scene.is_behind_parent(*child));

    behind.into_iter().for_each(|child| paint_by_the_rules(scene, child, pixels));
    if let Some(square) = scene[entity].cast::<ImageSprite>() {
        let tints =
            Vec::from_iter(scene.lineage(entity).filter_map(|id| scene[id].as_renderable()));
        let tint = tints.iter().rev().fold(Color::WHITE, |tint, look| tint * look.tint());
        let color = tint * square.image().pixel(square.frame() as u32 * SIDE, 0).unwrap();
        let corner = scene.world_to_screen(scene.world_position(entity).unwrap()).as_ivec2() - 1;
        for y in corner.y.max(0)..(corner.y + SIDE as i32).min(100) {
            for x in corner.x.max(0)..(corner.x + SIDE as i32).min(100) {
                pixels[y as usize][x as usize] = color;
            }
        }
    }
    in_front.into_iter().for_each(|child| paint_by_the_rules(scene, child, pixels));
}

fn edit(
    squares: &mut Vec<Handle<ImageSprite>>,
    parents: [EntityId; 3],
    image: &Image,
    cx: &mut Context,
) {
    squares.retain(|square| cx.contains(*square));
    let (square, parent) =
        (*cx.random().pick(squares).unwrap(), *cx.random().pick(&parents).unwrap());
    let (number, place, color) =
        (cx.random().below(3), any_place(cx.random()), any_color(cx.random()));
    match cx.random().below(13) {
        0 | 1 => squares.push(add_square(parent, image, cx)),
        2 => squares.push(add_square(square.id(), image, cx)),
        3 => _ = cx.remove(square),
        4 => cx[square].set_position(place),
        5 => cx[square].set_tint(color),
        6 => cx[square].goto_frame(number % 2),
        7 => cx[square].set_visible(number > 0),
        8 => cx[square].set_alpha(number.min(1) as f32),
        9 => cx.set_z(square, number as i32 - 1),
        10 => cx.set_behind_parent(square, number > 0),
        11 => cx.reparent(square, parent).unwrap(),
        _ => {
            let step = vec2(number as f32 - 1.0, 1.0);
            cx[square].set_animation(animate(move |square: &mut ImageSprite, _: &mut Tick| {
                square.move_by(step);
                Progress::Running
            }));
        }
    }
}

fn a_crowd_follows_every_kind_of_edit(backend: Backend) {
    let two_frames =
        |dim| Image::from_fn(2 * SIDE, SIDE, |x, _| grey(if x < SIDE { 1.0 } else { dim }));
    let (mut game, image) = (game_on(backend), two_frames(0.6));
    let (parents, mut squares) = game.with_context(|cx| {
        let parents = [cx.add(Group::new()).id(), cx.add(Group::y_sorted()).id(), cx.root()];
        let squares = (0..9_000).map(|n| add_square(parents[(n % 5).min(2)], &image, cx));
        (parents, Vec::from_iter(squares))
    });
    let (mut frames_retained, mut passer_by) = (0, None);
    for frame in 0..90 {
        game.with_context(|cx| {
            for _ in 0..cx.random().below(25) {
                edit(&mut squares, parents, &image, cx);
            }
            cx.camera_mut().position.x += if frame % 30 < 15 { 1.0 } else { -1.0 };
            match frame {
                20 => cx.set_z(parents[0], 2),
                40 => cx[parents[1]].expect::<dyn Transformable>().move_by(vec2(1.0, 0.0)),
                // When its image is freed, every recording is made again.
                50 => passer_by = Some(add_square(cx.root(), &two_frames(0.2), cx)),
                55 => _ = cx.remove(passer_by.unwrap()),
                _ => {}
            }
        });
        game.frame(FRAME);
        frames_retained += usize::from(game.stats().quads_retained > 5_000);

        let mut pixels = [[Color::BLACK; 100]; 100];
        paint_by_the_rules(game.scene(), game.scene().root(), &mut pixels);
        assert_drawn(&mut game, Tolerance::new(1, 0.0), |at| pixels[at.y as usize][at.x as usize]);
    }
    assert_eq!(frames_retained, 89);
}

/// A square of each colour on a lattice that covers the screen.
fn add_lattice(parent: EntityId, cx: &mut Context) {
    let image = plain_image(SIDE, SIDE, Color::WHITE);
    for (x, y) in (0..2_500).map(|number| (number % 50, number / 50)) {
        let square = ImageSprite::new(&image).with_tint(numbered(x % 32, y % 32));
        cx.add_to(parent, square.at(vec2(x as f32, y as f32) * 2.0 + 1.0));
    }
}

fn a_crowd_is_drawn_through_clips_and_effects(backend: Backend) {
    let (mut game, clip) = (game_on(backend), Rect::new(10.0, 20.0, 60.0, 50.0));
    game.with_context(|cx| {
        let group = cx.add(Group::new().with_alpha(0.6));
        cx[group].set_clip(Some(clip));
        cx[group].set_effects(&[Effect::blur(0.0)]);
        add_lattice(group.id(), cx);
    });
    game.advance(3.0 * FRAME);
    assert_eq!(game.stats().quads_retained, 2_500);
    assert_drawn(&mut game, Tolerance::new(2, 0.0), |at| {
        let own = numbered(at.x as u32 / 2 % 32, at.y as u32 / 2 % 32) * grey(0.6);
        if clip.contains(at) { own } else { Color::BLACK }
    });
}

#[test]
fn a_still_crowd_under_a_drifting_camera_is_not_looked_at() {
    let mut game = empty_game();
    game.with_context(|cx| add_lattice(cx.root(), cx));
    game.advance(3.0 * FRAME);
    for _ in 0..4 {
        game.with_context(|cx| cx.camera_mut().position += 0.7);
        game.frame(FRAME);
        let stats = game.stats();
        assert_eq!((stats.entities_considered, stats.entities_rendered), (0, 0));
        assert_eq!((stats.quads, stats.quads_retained, stats.batches), (2_500, 2_500, 1));
    }
}

#[test]
fn a_crowd_that_is_gone_is_not_kept() {
    let mut game = empty_game();
    game.with_context(|cx| add_lattice(cx.root(), cx));
    game.advance(3.0 * FRAME);
    game.with_context(|cx| cx.clear_children(cx.root()));
    game.frame(FRAME);
    assert_eq!((game.stats().quads, color_at(&mut game, 50, 50)), (0, Color::BLACK));
}
