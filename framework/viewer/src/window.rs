//! A screen that shows an asset, to pan and zoom over.

use footlight::__viewer::{Subject, add_plain_map, frame_name, specimen, waveform};
use footlight::prelude::*;
use footlight::{Assets, AssetsReloaded};

const HELP: &str = "Drag or arrows: pan    Z, X: zoom    Space: fit    Esc: close";
const PAN_SPEED: f32 = 600.0;
const SECONDS_BETWEEN_RELOADS: f32 = 0.25;

/// A window that shows the subject, and follows changes to `assets`.
pub fn app(title: &str, subject: Subject, assets: Assets) -> App {
    let viewer = Viewer { subject, assets, extent: Rect::EMPTY, help: None };
    App::new(title, viewer).with_scaling(Scaling::Expand)
}

struct Viewer {
    subject: Subject,
    assets: Assets,
    extent: Rect,
    help: Option<Handle<TextSprite>>,
}

impl Viewer {
    fn fit(&self, cx: &mut Context) {
        let zoom = (0.85 * cx.viewport().visible().size() / self.extent.size().max(Vec2::ONE))
            .min_element();
        let camera = cx.camera_mut();
        (camera.position, camera.zoom) =
            (self.extent.center(), if zoom > 1.0 { zoom.floor() } else { zoom });
    }
}

impl Screen for Viewer {
    fn on_enter(&mut self, cx: &mut Context) {
        cx.set_background(Color::hex(0x3a3d4a));
        let (shown, subject, assets) =
            (cx.add(Group::new()).id(), self.subject.clone(), self.assets.clone());
        self.extent = show(&subject, shown, cx);
        cx.listen_to(shown, 0, move |_: &mut AssetsReloaded, cx| {
            cx.clear_children(shown);
            show(&subject, shown, cx);
            Propagation::Continue
        });
        cx.every(SECONDS_BETWEEN_RELOADS, move |cx| _ = cx.reload_assets(&assets));
        cx.add_to(cx.hud(), DragToPan(Vec2::ZERO));
        self.help = Some(cx.add_to(
            cx.hud(),
            TextSprite::new(HELP).with_font_size(13.0).with_anchor(Anchor::BOTTOM),
        ));
    }

    fn on_resize(&mut self, cx: &mut Context) {
        let place = cx.viewport().safe_area().grown(-6.0).point(Anchor::BOTTOM);
        self.help.into_iter().for_each(|help| cx[help].set_position(place));
        self.fit(cx);
    }

    fn update(&mut self, cx: &mut Context) {
        let keys = cx.keyboard();
        let pan = cx.controls().direction("ui") * PAN_SPEED * cx.dt();
        let doublings = f32::from(keys.was_pressed(Key::X)) - f32::from(keys.was_pressed(Key::Z));
        if keys.was_pressed(Key::Space) {
            self.fit(cx);
        }
        let camera = cx.camera_mut();
        camera.zoom *= doublings.exp2();
        camera.position += pan / camera.zoom;
    }
}

/// Returns the area that it takes up.
fn show(subject: &Subject, parent: EntityId, cx: &mut Context) -> Rect {
    let only = match subject {
        Subject::Image(image) => {
            cx.add_to(parent, ImageSprite::new(image).with_filter(Filter::Nearest)).id()
        }
        Subject::Font(font) => cx.add_to(parent, specimen(font)).id(),
        Subject::Sound(sound) => {
            cx.audio().play_music(sound, 0.0);
            cx.add_to(parent, ImageSprite::new(waveform(sound))).id()
        }
        Subject::Sheet(sheet) => return show_sheet(sheet, parent, cx),
        Subject::Map(map) => {
            add_plain_map(map, parent, cx);
            return map.bounds();
        }
    };
    cx.world_bounds(only).unwrap_or_default()
}

/// Each animation playing under its name, and then each frame.
fn show_sheet(sheet: &SpriteSheet, parent: EntityId, cx: &mut Context) -> Rect {
    let sprite =
        || ImageSprite::from_sheet(sheet).with_anchor(Anchor::CENTER).with_filter(Filter::Nearest);
    let playing =
        |name| sprite().with_animation(ImageAnimation::named(name).with_trend(Trend::Loop));
    let animations = sheet.animation_names().map(|name| (format!("▶ {name}"), playing(name)));
    let frames = (0..sheet.frame_count()).map(|number| {
        let mut still = sprite();
        still.goto_frame(number);
        (frame_name(sheet, number).to_owned(), still)
    });
    let all = Vec::from_iter(animations.chain(frames));

    let side = all.iter().map(|(_, sprite)| sprite.size().max_element()).fold(1.0, f32::max);
    let (pitch, columns) = (side * vec2(1.2, 1.4), (2.0 * all.len() as f32).sqrt().ceil() as usize);
    let mut extent = Rect::EMPTY;
    for (place, (name, sprite)) in all.into_iter().enumerate() {
        let center = vec2((place % columns) as f32, (place / columns) as f32) * pitch;
        let mut label = TextSprite::new(name).with_font_size(side / 6.0).with_anchor(Anchor::TOP);
        label.set_font_size(label.font_size() * (side / label.size().x).min(1.0));
        cx.add_to(parent, sprite.at(center));
        cx.add_to(parent, label.at(center + vec2(0.0, side * 0.52)));
        extent = extent.union(Rect::centered(center, pitch));
    }
    extent
}

/// Drags the view. It holds where the pointer last was.
struct DragToPan(Vec2);

#[entity(implements(Touchable))]
impl Entity for DragToPan {}

impl Touchable for DragToPan {
    fn on_touch(&mut self, touch: &Touch, cx: &mut Context) -> Propagation {
        let moved =
            touch.screen_position() - std::mem::replace(&mut self.0, touch.screen_position());
        if touch.phase() == TouchPhase::Move {
            let camera = cx.camera_mut();
            camera.position -= moved / camera.zoom;
        }
        Propagation::Stop
    }

    fn hit_shape(&self) -> HitShape {
        HitShape::Everywhere
    }
}
