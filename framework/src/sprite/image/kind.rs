//! An image sprite's fields.

use glam::{UVec2, uvec2};

use super::{Frames, ImageSprite};
use crate::assets::sheet::Cutout;
use crate::assets::{Image, SpriteSheet};
use crate::draw::Filter;
use crate::geometry::Anchor;
use crate::inspect::{Arguments, Inspect, KindBuilder, fields};

const MIXED: &str = "`image` and `grid` do not go with `sheet` and `frame_name`";

impl Inspect for ImageSprite {
    fn kind() -> KindBuilder<Self> {
        fields!(KindBuilder::new(create), |sprite| {
            /// The picture, unless it has a sheet.
            param image: Option<Image> => sprite.sheet().is_none().then(|| sprite.image().clone()), sprite.put_image(image);
            /// The sprite sheet that its frames come from.
            param sheet: Option<SpriteSheet> => sprite.sheet().filter(|sheet| sheet.cutouts().is_none()).cloned(),
                sprite.put_sheet(sheet);
            /// Frames that are parts of any images, as a map's tile has: an image, an area and milliseconds for each.
            param cutouts: Option<Vec<Cutout>> => sprite.sheet().and_then(SpriteSheet::cutouts),
                cutouts.map(SpriteSheet::of_cutouts).transpose().map(|sheet| sprite.put_sheet(sheet));
            /// The columns and rows of frames that the image is divided into.
            param grid: Option<(u32, u32)> => sprite.grid(), sprite.put_grid(grid);
            /// The number of the frame that is shown.
            param frame: usize = 0 => sprite.frame(), sprite.state.frame = frame.try_into().unwrap_or(u32::MAX);
            /// A frame of the sheet to show, in place of its number.
            param frame_name: Option<String> => None, frame_name.map_or(Ok(()), |name| sprite.put_frame_name(&name));
            /// The point of the frame that stands at its position. The default is the frame's pivot or its centre.
            param anchor: Option<Anchor> => sprite.state.has_chosen_anchor.then_some(sprite.state.anchor), {
                sprite.state.has_chosen_anchor = anchor.is_some();
                sprite.state.anchor = anchor.unwrap_or(Anchor::CENTER);
            };
            /// How the image is sampled.
            param filter: Filter = Filter::Linear => sprite.state.filter;
            /// Whether left and right are swapped.
            param flip_x: bool = false => sprite.state.flip_x;
            /// Whether top and bottom are swapped.
            param flip_y: bool = false => sprite.state.flip_y;
        })
        .check(ImageSprite::check_frames)
        .entity()
    }
}

fn create(arguments: &mut Arguments) -> Result<ImageSprite, String> {
    let cutouts =
        arguments.take::<Option<_>>("cutouts")?.map(SpriteSheet::of_cutouts).transpose()?;
    match (
        arguments.take::<Option<Image>>("image")?,
        arguments.take::<Option<_>>("sheet")?.or(cutouts),
    ) {
        (Some(image), None) => Ok(ImageSprite::new(image)),
        (None, Some(sheet)) => Ok(ImageSprite::from_sheet(sheet)),
        (None, None) => Err("it needs the field `image` or `sheet`".into()),
        (Some(_), Some(_)) => Err(MIXED.into()),
    }
}

/// These leave the other fields as they are, for `check_frames` to judge together.
impl ImageSprite {
    fn grid(&self) -> Option<(u32, u32)> {
        if let Frames::Grid(_, grid) = self.state.frames { Some(grid.into()) } else { None }
    }

    fn put_image(&mut self, image: Option<Image>) {
        let Some(image) = image else { return };
        self.state.frames = match self.grid() {
            Some(grid) => Frames::Grid(image, grid.into()),
            None => Frames::Whole(image),
        };
    }

    fn put_sheet(&mut self, sheet: Option<SpriteSheet>) {
        sheet.into_iter().for_each(|sheet| self.state.frames = Frames::Sheet(sheet));
    }

    fn put_grid(&mut self, grid: Option<(u32, u32)>) -> Result<(), String> {
        self.state.frames = match (self.sheet(), grid) {
            (Some(_), Some(_)) => return Err(MIXED.into()),
            (Some(_), None) => return Ok(()),
            (None, Some((columns, rows))) => {
                Frames::Grid(self.image().clone(), uvec2(columns, rows))
            }
            (None, None) => Frames::Whole(self.image().clone()),
        };
        Ok(())
    }

    fn put_frame_name(&mut self, name: &str) -> Result<(), String> {
        self.state.frame = self.sheet().ok_or(MIXED)?.require_frame(name)? as u32;
        Ok(())
    }

    fn check_frames(&mut self) -> Result<(), String> {
        if let Frames::Grid(image, UVec2 { x: columns, y: rows }) = &self.state.frames {
            let (width, height) = (image.width(), image.height());
            if !width.is_multiple_of(*columns) || !height.is_multiple_of(*rows) {
                return Err(format!(
                    "{width}×{height} pixels do not divide into a `grid` of {columns} by {rows}"
                ));
            }
        }
        let (frame, count) = (self.frame(), self.frame_count());
        if frame < count {
            Ok(())
        } else {
            Err(format!("there is no `frame` {frame} among its {count}"))
        }
    }
}
