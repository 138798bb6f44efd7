//! Hands prepared files to the `tiled` crate one tag at a time, so that its errors get a line.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io::{self, Cursor, Read};
use std::path::Path;
use std::rc::Rc;

use quick_xml::escape::escape;

use crate::assets::xml::{Element, Place};
use crate::error::Result;

#[derive(Default)]
pub(super) struct Documents(BTreeMap<String, Rc<[Tag]>>);

type Tag = (Place, String);

struct Feed {
    tags: Rc<[Tag]>,
    next: usize,
    unread: Cursor<Vec<u8>>,
    latest: Rc<RefCell<Place>>,
}

impl Documents {
    /// What the crate is told. It is absolute, so that joining it to a folder leaves it as it is.
    pub fn address(path: &str) -> String {
        format!("/{path}")
    }

    pub fn contains(&self, path: &str) -> bool {
        self.0.contains_key(&Self::address(path))
    }

    pub fn insert(&mut self, path: &str, root: &Element) {
        let mut tags = Vec::new();
        write(root, &mut tags);
        self.0.insert(Self::address(path), tags.into());
    }

    pub fn parse_map(&self, path: &str) -> Result<tiled::Map> {
        let address = Self::address(path);
        let latest = Rc::new(RefCell::new(self.0[&address][0].0.clone()));
        let open = |path: &Path| -> io::Result<Feed> {
            let tags = self.0.get(&*path.to_string_lossy()).ok_or(io::ErrorKind::NotFound)?;
            Ok(Feed {
                tags: Rc::clone(tags),
                next: 0,
                unread: Cursor::default(),
                latest: Rc::clone(&latest),
            })
        };
        tiled::Loader::with_reader(open).load_tmx_map(address).map_err(|error| {
            let mut cause = error.to_string();
            cause.get_mut(..1).into_iter().for_each(str::make_ascii_lowercase);
            latest.borrow().error(cause)
        })
    }
}

fn write(element: &Element, tags: &mut Vec<Tag>) {
    let Element { name, attributes, children, text, place } = element;
    let is_name = |name: &str| name.chars().all(|it| it.is_ascii_alphanumeric());
    if is_name(name) {
        let attributes = attributes.iter().filter(|(name, _)| is_name(name));
        let attributes = String::from_iter(
            attributes.map(|(name, value)| format!(" {name}=\"{}\"", escape(value))),
        );
        // The crate would take the end tag of a reference to a tileset for that of the map.
        if children.is_empty() && text.is_empty() {
            return tags.push((place.clone(), format!("<{name}{attributes}/>")));
        }
        tags.push((place.clone(), format!("<{name}{attributes}>{}", escape(text))));
        children.iter().for_each(|child| write(child, tags));
        tags.push((place.clone(), format!("</{name}>")));
    }
}

impl Read for Feed {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.unread.read(buffer)?;
        let Some((place, text)) = self.tags.get(self.next).filter(|_| count == 0) else {
            return Ok(count);
        };
        self.latest.replace(place.clone());
        (self.next, self.unread) = (self.next + 1, Cursor::new(text.clone().into_bytes()));
        self.unread.read(buffer)
    }
}
