//! How groups, pictures and text are written in a prefab.

use glam::Vec2;
use serde::Deserialize;

use super::maybe;
use crate::assets::{Image, SpriteSheet};
use crate::color::Color;
use crate::draw::Filter;
use crate::gameplay::{Motion, MovingEntity};
use crate::geometry::Anchor;
use crate::prefab::Factory;
use crate::prefab::values::Positive;
use crate::sprite::{Group, ImageSprite, TextSprite};
use crate::text::{Align, Font};

pub(super) fn register(factory: Factory) -> Factory {
    factory
        .with_entity(
            "Group",
            |GroupParams { y_sorted }| if y_sorted { Group::y_sorted() } else { Group::new() },
        )
        .with_entity("ImageSprite", CheckedImage::sprite)
        .with_entity("TextSprite", TextParams::sprite)
        .with_entity("MovingSprite", |image: CheckedImage| {
            MovingEntity::new(image.sprite(), Motion::new())
        })
        .with_entity("MovingGroup", |()| MovingEntity::new(Group::new(), Motion::new()))
}

#[derive(Clone, Deserialize)]
struct GroupParams {
    #[serde(default)]
    y_sorted: bool,
}

#[derive(Clone, Deserialize)]
struct ImageParams {
    image: Option<Image>,
    sheet: Option<SpriteSheet>,
    grid: Option<(u32, u32)>,
    #[serde(default)]
    frame: usize,
    frame_name: Option<String>,
    anchor: Option<Anchor>,
    filter: Option<Filter>,
    #[serde(default)]
    flip_x: bool,
    #[serde(default)]
    flip_y: bool,
}

#[derive(Clone, Deserialize)]
#[serde(try_from = "ImageParams")]
struct CheckedImage(ImageParams);

impl TryFrom<ImageParams> for CheckedImage {
    type Error = String;

    fn try_from(mut params: ImageParams) -> Result<Self, String> {
        let count = match (&params.image, &params.sheet, params.grid, &params.frame_name) {
            (None, Some(sheet), None, name) => {
                params.frame =
                    name.as_ref().map_or(Ok(params.frame), |name| sheet.require_frame(name))?;
                sheet.frame_count()
            }
            (Some(image), None, grid, None) => {
                let (columns, rows) = grid.unwrap_or((1, 1));
                let (width, height) = (image.width(), image.height());
                if !width.is_multiple_of(columns) || !height.is_multiple_of(rows) {
                    return Err(format!(
                        "{width}×{height} pixels do not divide into a `grid` of {columns} by {rows}"
                    ));
                }
                (columns * rows) as usize
            }
            (None, None, ..) => return Err("it needs the field `image` or `sheet`".into()),
            _ => return Err("`image` and `grid` do not go with `sheet` and `frame_name`".into()),
        };
        if params.frame >= count {
            return Err(format!("there is no `frame` {} among its {count}", params.frame));
        }
        Ok(Self(params))
    }
}

impl CheckedImage {
    fn sprite(self) -> ImageSprite {
        let ImageParams { image, sheet, grid, frame, anchor, filter, flip_x, flip_y, .. } = self.0;
        let sprite = image.map(ImageSprite::new).or(sheet.map(ImageSprite::from_sheet));
        let sprite = sprite.expect("one of the two was checked for");
        let sprite = maybe(sprite, grid, |sprite, (columns, rows)| sprite.with_grid(columns, rows));
        let sprite = maybe(sprite, anchor, ImageSprite::with_anchor);
        let mut sprite = maybe(sprite, filter, ImageSprite::with_filter);
        sprite.goto_frame(frame);
        sprite.set_flip_x(flip_x);
        sprite.set_flip_y(flip_y);
        sprite
    }
}

#[derive(Clone, Deserialize)]
struct TextParams {
    text: String,
    font: Option<Font>,
    font_size: Option<Positive>,
    color: Option<Color>,
    align: Option<Align>,
    max_width: Option<Positive>,
    max_lines: Option<usize>,
    outline: Option<(Positive, Color)>,
    shadow: Option<(Vec2, Color)>,
    anchor: Option<Anchor>,
}

impl TextParams {
    fn sprite(self) -> TextSprite {
        let sprite = maybe(TextSprite::new(self.text), self.font, TextSprite::with_font);
        let sprite = maybe(sprite, self.font_size, |sprite, size| sprite.with_font_size(size.0));
        let sprite = maybe(sprite, self.color, TextSprite::with_color);
        let sprite = maybe(sprite, self.max_width, |sprite, width| sprite.with_max_width(width.0));
        let sprite = maybe(sprite, self.max_lines, TextSprite::with_max_lines);
        let sprite = maybe(sprite, self.outline, |sprite, (width, color)| {
            sprite.with_outline(width.0, color)
        });
        let sprite =
            maybe(sprite, self.shadow, |sprite, (offset, color)| sprite.with_shadow(offset, color));
        let sprite = maybe(sprite, self.align, TextSprite::with_align);
        maybe(sprite, self.anchor, TextSprite::with_anchor)
    }
}
