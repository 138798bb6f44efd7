//! Sprite sheets. Each format's reader gives a [`Layout`], from which the sheet is built.

mod aseprite;
mod clips;
#[cfg(feature = "prefab")]
mod cutouts;
#[cfg(feature = "aseprite")]
mod drawing;
mod json;
mod libgdx;
#[cfg(feature = "aseprite")]
mod slice;
mod starling;

#[cfg(feature = "prefab")]
pub(crate) use cutouts::Cutout;
use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

pub(crate) use clips::{Clip, Tag};
use glam::{UVec2, Vec2};
#[cfg(feature = "aseprite")]
pub use slice::Slice;
#[cfg(feature = "aseprite")]
use slice::SliceKey;

use super::spelling::decomposed;
use super::{Decode, Image, Reading, Region, Versions, impl_asset, path, text, unpremultiply};
use crate::error::{Error, ErrorKind, Result, suggestion};

const MAX_FRAMES: usize = 65_536;
const MAX_FRAME_SIDE: u32 = 16_384;
const ASEPRITE_MARK: [u8; 2] = [0xe0, 0xa5];

/// Named frames and animations, as Aseprite, TexturePacker, Starling, Kenney or libGDX export them. With the
/// feature `aseprite`, an `.aseprite` file is one too.
///
/// Pass it to [`ImageSprite::from_sheet`](crate::ImageSprite::from_sheet), and play an animation with
/// [`ImageAnimation::named`](crate::ImageAnimation::named). Frames are numbered in the file's order.
/// Cloning is cheap.
///
/// ```
/// # use footlight::{Assets, SpriteSheet, prelude::*};
/// # let folder = tempfile::tempdir().unwrap();
/// # Image::from_fn(32, 16, |_, _| Color::WHITE).save_png(folder.path().join("hero.png"))?;
/// # std::fs::write(folder.path().join("hero.xml"), r#"<TextureAtlas imagePath="hero.png">
/// #   <SubTexture name="walk_1" x="0" y="0" width="16" height="16"/>
/// #   <SubTexture name="walk_2" x="16" y="0" width="16" height="16"/></TextureAtlas>"#).unwrap();
/// # let assets = Assets::from_folder(folder.path());
/// let sheet: SpriteSheet = assets.load("hero.xml")?;
/// assert_eq!(sheet.frame_named("walk_2"), Some(1));
/// assert!(sheet.animation_names().eq(["walk"]));
///
/// let hero = ImageSprite::from_sheet(sheet).with_animation(ImageAnimation::named("walk"));
/// # Ok::<(), footlight::Error>(())
/// ```
///
/// Numbered frames make an animation that plays in the order of their numbers. If the frames have only a number, it
/// takes the sheet's name. A tag outranks numbered frames of the same name.
///
/// An Aseprite sheet can be exported with "Ignore Empty" or "Split Tags". A tag then plays those of its frames that
/// are there, going by their names, and a tag with none left is left out.
///
/// One pixel is one unit, whatever `scale` the file gives. An image that is named by an absolute path is looked for
/// beside the sheet. If an XML sheet's image is missing, as in Kenney's packs, the PNG with the sheet's own name is
/// used.
///
/// An `.atlas` has no count of its frames, so end one that is written by hand with a line break. Otherwise it may
/// be taken as cut off.
#[derive(Clone)]
#[doc(alias("TextureAtlas", "AtlasTexture", "TextureRegion", "SpriteFrames"))]
pub struct SpriteSheet(Arc<Versions<SheetData>>);

/// What the handles of one sheet share.
pub struct SheetData {
    pub(crate) name: String,
    pub(crate) layout: Layout,
    /// One for each of the layout's pages.
    pub(crate) images: Vec<Image>,
    pub(crate) clips: BTreeMap<String, Clip>,
    numbers: BTreeMap<String, usize>,
    /// The names that are not ASCII, by their normal form. Packers take them from the names of files.
    spellings: BTreeMap<String, String>,
}

/// What a sheet's file says.
#[derive(Default)]
pub(crate) struct Layout {
    pub pages: Vec<Page>,
    pub frames: Vec<Frame>,
    pub tags: Vec<Tag>,
    /// Lists of frames' names.
    pub animations: BTreeMap<String, Vec<String>>,
    #[cfg(feature = "aseprite")]
    pub slices: Vec<(String, Vec<SliceKey>)>,
    /// For JSON, whether the frames are a `hash` or an `array`.
    #[cfg_attr(not(feature = "__viewer"), expect(dead_code))]
    pub form: Option<&'static str>,
    #[cfg(feature = "prefab")]
    pub is_of_cutouts: bool,
}

#[derive(Default)]
pub(crate) struct Page {
    pub file: String,
    pub is_premultiplied: bool,
}

#[derive(Clone, Default)]
pub(crate) struct Frame {
    pub name: String,
    pub page: usize,
    /// The top left and size of its pixels, as they are stored.
    pub corner: UVec2,
    pub stored_size: UVec2,
    pub turn: Option<Turn>,
    /// Before it was trimmed.
    pub size: UVec2,
    /// Where the stored pixels belong within that.
    pub offset: Vec2,
    /// As a fraction of `size`.
    pub pivot: Option<Vec2>,
    pub milliseconds: Option<u32>,
    /// libGDX keeps a frame's number apart from its name.
    pub index: Option<i64>,
}

/// The turn that a frame was stored with.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Turn {
    Clockwise,
    CounterClockwise,
    Half,
}

impl Frame {
    pub fn region(&self) -> Region {
        Region { min: self.corner, max: self.corner.saturating_add(self.stored_size) }
    }

    /// The size of the stored pixels, once they are upright.
    pub fn trimmed_size(&self) -> UVec2 {
        turned(self.stored_size, self.turn)
    }

    fn check(&self, image: &Image) -> Result<(), String> {
        if self.region().max.cmple(image.pixel_size()).all() {
            return Ok(());
        }
        let (name, file, width, height) = (&self.name, image.name(), image.width(), image.height());
        Err(format!("the frame {name:?} reaches past the {width}×{height} pixels of {file}"))
    }
}

fn turned(size: UVec2, turn: Option<Turn>) -> UVec2 {
    match turn {
        Some(Turn::Clockwise | Turn::CounterClockwise) => UVec2::new(size.y, size.x),
        Some(Turn::Half) | None => size,
    }
}

impl SpriteSheet {
    /// The file name that messages use.
    pub fn name(&self) -> &str {
        &self.data().name
    }

    /// How many frames there are, which is at least one.
    pub fn frame_count(&self) -> usize {
        self.data().layout.frames.len()
    }

    /// The number of the frame with this name, from which an ending such as `.png` can be left off.
    pub fn frame_named(&self, name: &str) -> Option<usize> {
        self.data().find(&self.data().numbers, name).copied()
    }

    /// The names of its tags, listed animations and numbered runs of frames, in alphabetical order.
    pub fn animation_names(&self) -> impl Iterator<Item = &str> {
        self.data().clips.keys().map(String::as_str)
    }

    pub(crate) fn data(&self) -> &SheetData {
        self.0.latest()
    }

    pub(crate) fn was_reloaded(&self) -> bool {
        self.0.has_several()
    }

    /// A frame and its page. A reloaded sheet may have fewer than a sprite knows, so the last stands
    /// in for those past it.
    pub(crate) fn frame(&self, number: usize) -> (&Frame, &Image) {
        let SheetData { layout: Layout { frames, .. }, images, .. } = self.data();
        let frame = &frames[number.min(frames.len() - 1)];
        (frame, &images[frame.page])
    }

    pub(crate) fn clip(&self, name: &str) -> Result<&Clip, String> {
        self.data().find(&self.data().clips, name).ok_or_else(|| {
            let hint = suggestion(name, self.animation_names());
            format!("{} has no animation `{name}`{hint}", self.name())
        })
    }

    pub(crate) fn require_frame(&self, name: &str) -> Result<usize, String> {
        self.frame_named(name).ok_or_else(|| {
            let names = self.data().layout.frames.iter().map(|frame| &*frame.name);
            format!("{} has no frame `{name}`{}", self.name(), suggestion(name, names))
        })
    }

    #[cfg(feature = "prefab")]
    pub(crate) fn from_data(data: SheetData) -> Self {
        Self(Versions::new(data))
    }
}

impl SheetData {
    pub(crate) fn new(name: &str, layout: Layout, images: Vec<Image>) -> Result<Self, String> {
        layout.frames.iter().try_for_each(|frame| frame.check(&images[frame.page]))?;
        let mut numbers = BTreeMap::new();
        for spelling in [|name| name, clips::without_extension] {
            for (number, frame) in layout.frames.iter().enumerate() {
                numbers.entry(spelling(&frame.name).into()).or_insert(number);
            }
        }
        let own_name = path::split_extension(path::file_name(name)).0;
        let clips = clips::find(&layout, &numbers, own_name)?;
        let names = numbers.keys().chain(clips.keys()).filter(|name| !name.is_ascii());
        let spellings = names.map(|name| (decomposed(name), name.clone())).collect();
        Ok(Self { name: name.into(), layout, images, clips, numbers, spellings })
    }

    fn find<'a, T>(&self, named: &'a BTreeMap<String, T>, name: &str) -> Option<&'a T> {
        named.get(name).or_else(|| named.get(self.spellings.get(&decomposed(name))?))
    }
}

impl Page {
    fn load(&self, file: &Reading, may_be_renamed: bool) -> Result<Image> {
        let own = format!("{}.png", path::split_extension(path::file_name(file.path())).0);
        let image = match &*self.file {
            "" => file.image(&own),
            // Aseprite has written the whole path on the artist's machine.
            named if path::is_absolute(named) => file.image(path::file_name(named)),
            named => file.image(named).or_else(|error| {
                let may_be_own = may_be_renamed && error.kind() == ErrorKind::Io;
                may_be_own.then(|| file.image(&own).ok()).flatten().ok_or(error)
            }),
        }?;
        Ok(if self.is_premultiplied { image.mapped(unpremultiply) } else { image })
    }
}

impl_asset!(SpriteSheet);

impl Decode for SpriteSheet {
    type Data = SheetData;

    fn decode(file: &Reading) -> Result<SheetData> {
        if file.bytes().get(4..6) == Some(&ASEPRITE_MARK) {
            return read_drawing(file);
        }
        let (name, text) = (file.name(), text::decode(file.name(), file.bytes())?);
        let start = text.trim_start().chars().next();
        type Read = fn(&str, &str) -> Result<Layout>;
        let (frames, read): (usize, Read) = match start {
            None => return Err(file.invalid("the file is empty")),
            Some('{') => (text.matches("\"frame\"").count(), json::read),
            Some('<') => (text.matches("<SubTexture").count(), starling::read),
            Some(_) => (libgdx::count_regions(&text), libgdx::read),
        };
        // Counted in the text first, which takes no memory.
        check_frame_count(name, frames)?;
        let layout = read(name, &text)?;
        check_frame_count(name, layout.frames.len())?;
        if layout.frames.is_empty() {
            return Err(file.invalid("there are no frames; is this a sprite sheet?"));
        }
        let is_too_large = |frame: &&Frame| frame.size.max_element() > MAX_FRAME_SIDE;
        if let Some(frame) = layout.frames.iter().find(is_too_large) {
            let cause =
                format!("the frame {:?} is over {MAX_FRAME_SIDE} pixels a side", frame.name);
            return Err(Error::new(ErrorKind::TooLarge, name, cause));
        }
        // Kenney's sheets ask for sheet.png, and come with an image that is named after them.
        let images = layout.pages.iter().map(|page| page.load(file, start == Some('<')));
        let images = images.collect::<Result<_>>()?;
        SheetData::new(name, layout, images).map_err(|cause| file.invalid(cause))
    }

    fn images(&self) -> Vec<Image> {
        self.data().images.clone()
    }
}

#[cfg(feature = "aseprite")]
fn read_drawing(file: &Reading) -> Result<SheetData> {
    let (mut layout, images) = drawing::read(file)?;
    // Deleting frames can leave a tag past the end.
    layout.tags.retain(|tag| tag.from < images.len());
    layout.tags.iter_mut().for_each(|tag| tag.to = tag.to.min(images.len() - 1));
    SheetData::new(file.name(), layout, images).map_err(|cause| file.invalid(cause))
}

#[cfg(not(feature = "aseprite"))]
fn read_drawing(file: &Reading) -> Result<SheetData> {
    Err(file.invalid("Aseprite's own files need the feature `aseprite`, in Cargo.toml"))
}

fn check_frame_count(name: &str, count: usize) -> Result<()> {
    if count > MAX_FRAMES {
        let cause = format!("a sheet can have at most {MAX_FRAMES} frames");
        return Err(Error::new(ErrorKind::TooLarge, name, cause));
    }
    Ok(())
}

impl fmt::Debug for SpriteSheet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "SpriteSheet({:?}, {} frames)", self.name(), self.frame_count())
    }
}
