//! An entity as its file describes it, laid over whatever it extends.

use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;

use super::record::Record;
use super::source::Span;
use crate::assets::Assets;
use crate::error::{Error, Result, suggestion};

pub(crate) const MAX_DEPTH: usize = 32;
const MAX_ENTITIES: usize = 10_000;
const MAX_COMPONENTS: usize = 1_000;
/// With everything that it extends written out in each place.
const MAX_TEXT_MIB: usize = 4;

#[derive(Clone)]
pub(crate) struct Description {
    pub record: Record,
    pub components: Vec<Record>,
    pub children: Vec<Rc<Description>>,
    pub name: Option<String>,
    /// The file that it is, or else the one that it extends.
    pub prefab: Option<Arc<str>>,
    /// The last record that has had a say in it.
    pub span: Span,
    /// Whether that record overrides a child that its parent inherits.
    pub is_override: bool,
    /// How many of its components that record inherits.
    inherited_components: usize,
    size: Size,
}

/// Of the whole tree. Files that extend each other many times over can make it huge.
#[derive(Clone, Copy, Default)]
struct Size {
    depth: usize,
    entities: usize,
    text_bytes: usize,
}

pub(super) struct Reader<'a> {
    assets: &'a Assets,
    done: HashMap<String, Description>,
    /// The files that are being read, outermost first.
    open: Vec<String>,
    /// Every file that it has read.
    pub inputs: Vec<String>,
    text_bytes_read: usize,
}

impl<'a> Reader<'a> {
    pub fn new(assets: &'a Assets) -> Self {
        Self {
            assets,
            done: HashMap::new(),
            open: Vec::new(),
            inputs: Vec::new(),
            text_bytes_read: 0,
        }
    }

    pub fn file(&mut self, path: &str) -> Result<Description> {
        let path = self.assets.resolve(path)?;
        self.inputs.push(path.clone());
        let record = Record::read(&Span::of_file(&path, &self.assets.bytes(&path)?)?)?;
        Ok(Description { prefab: Some(path.into()), ..self.record(record, Vec::new())? })
    }

    /// With more components than those that it lists.
    pub fn record(&mut self, record: Record, components: Vec<Record>) -> Result<Description> {
        let span = record.span.clone();
        self.open.push(span.file_name().into());
        let mut entity = self.entity(record, None, 0)?;
        entity.add_components(components)?;
        entity.measure(&span)?;
        Ok(entity)
    }

    /// `inherited` is the child of the same name in what the parent extends.
    fn entity(
        &mut self,
        mut record: Record,
        inherited: Option<&Description>,
        depth: usize,
    ) -> Result<Description> {
        let span = &record.span.clone();
        if depth > MAX_DEPTH {
            return Err(too_deep(span));
        }
        let (components, children) =
            (record.take_items("components")?, record.take_items("children")?);
        let without = record.take_items("without")?;
        let base = match record.take("extends") {
            Some(path) => Some(self.extended(&path, depth)?),
            None => inherited.cloned(),
        };
        let mut entity = match base {
            Some(mut base) => {
                base.record.override_with(record);
                Description { span: span.clone(), ..base }
            }
            None => Description {
                record,
                components: Vec::new(),
                children: Vec::new(),
                name: None,
                prefab: None,
                span: span.clone(),
                is_override: false,
                inherited_components: 0,
                size: Size::default(),
            },
        };
        entity.name = entity.record.parse("name")?;
        without.iter().try_for_each(|name| entity.leave_out(name))?;
        (entity.is_override, entity.inherited_components) =
            (inherited.is_some(), entity.components.len());
        entity.add_components(components.iter().map(Record::read).collect::<Result<_>>()?)?;
        self.add_children(&mut entity, &children, depth)?;
        entity.measure(span)?;
        Ok(entity)
    }

    fn add_children(
        &mut self,
        entity: &mut Description,
        children: &[Span],
        depth: usize,
    ) -> Result<()> {
        let names = entity.children.iter().map(|child| child.name.clone()).enumerate();
        let inherited: HashMap<_, _> =
            names.filter_map(|(index, name)| Some((name?, index))).collect();
        for span in children {
            let record = Record::read(span)?;
            let name = record.parse::<String>("name")?;
            let place = name.as_ref().and_then(|name| inherited.get(name).copied());
            let has_kind =
                place.is_some() || !record.kind.is_empty() || record.get("extends").is_some();
            if let Some(name) = name.filter(|_| !has_kind) {
                let hint = suggestion(&name, inherited.keys().map(String::as_str));
                let cause = format!("this child has no kind, and there is no `{name}` to override");
                return Err(span.error(cause + &hint));
            }
            let base = place.map(|place| &*entity.children[place]);
            let child = Rc::new(self.entity(record, base, depth + 1)?);
            match place {
                Some(place) => entity.children[place] = child,
                None => entity.children.push(child),
            }
        }
        Ok(())
    }

    fn extended(&mut self, path: &Span, depth: usize) -> Result<Description> {
        let name =
            self.assets.resolve(&path.parse::<String>()?).map_err(|error| path.error(error))?;
        if let Some(start) = self.open.iter().position(|open| *open == name) {
            let cycle = self.open[start..].join(" → ");
            let cause = format!("a prefab cannot extend or hold itself: {cycle} → {name}");
            return Err(path.error(cause));
        }
        if !self.done.contains_key(&name) {
            self.inputs.push(name.clone());
            let bytes = self.assets.bytes(&name).map_err(|error| path.error(error))?;
            self.open.push(name.clone());
            let record = Record::read(&Span::of_file(&name, &bytes)?)?;
            let description = self.entity(record, None, depth + 1)?;
            self.open.pop();
            self.done.insert(
                name.clone(),
                Description { prefab: Some(name.as_str().into()), ..description },
            );
        }
        // Counted as it is copied, so that a huge tree is refused before it has been built.
        let description = &self.done[&name];
        self.text_bytes_read += description.own_text_bytes() + description.children.len();
        if self.text_bytes_read > MAX_TEXT_MIB << 20 {
            return Err(too_long(path));
        }
        Ok(description.clone())
    }
}

impl Description {
    /// Whether one of its components is inherited, overridden or not.
    pub fn is_inherited(&self, component: &Record) -> bool {
        self.components[..self.inherited_components].iter().any(|own| std::ptr::eq(own, component))
    }

    fn leave_out(&mut self, span: &Span) -> Result<()> {
        let name = span.parse::<String>()?;
        let before = self.components.len() + self.children.len();
        self.components.retain(|component| component.kind != name);
        self.children.retain(|child| child.name.as_ref() != Some(&name));
        if self.components.len() + self.children.len() == before {
            let kinds = self.components.iter().map(|component| component.kind.as_str());
            let names = self.children.iter().filter_map(|child| child.name.as_deref());
            let hint = suggestion(&name, kinds.chain(names));
            let cause = format!("there is no component or child `{name}` to do without{hint}");
            return Err(span.error(cause));
        }
        Ok(())
    }

    /// One overrides an inherited one of its kind, unless they send or hear different signals.
    fn add_components(&mut self, components: Vec<Record>) -> Result<()> {
        if let Some(excess) = components.get(MAX_COMPONENTS.saturating_sub(self.components.len())) {
            let cause = format!("an entity can have at most {MAX_COMPONENTS} components");
            return Err(excess.span.too_large(cause));
        }
        let inherited = self.components.len();
        let mut is_overridden = vec![false; inherited];
        for new in components {
            let differs_in = |old: &Record, field| {
                old.get(field).zip(new.get(field)).is_some_and(|(a, b)| a.text() != b.text())
            };
            let is_same = |old: &Record| {
                old.kind == new.kind
                    && !identifying_fields(&new.kind).iter().any(|field| differs_in(old, field))
            };
            match self.components[..inherited].iter().position(is_same) {
                Some(place) if std::mem::replace(&mut is_overridden[place], true) => {
                    return Err(new.span.error(format!("`{}` is listed twice", new.kind)));
                }
                Some(place) => self.components[place].override_with(new),
                None => self.components.push(new),
            }
        }
        Ok(())
    }

    fn own_text_bytes(&self) -> usize {
        self.components.iter().chain([&self.record]).map(Record::text_bytes).sum()
    }

    fn measure(&mut self, span: &Span) -> Result<()> {
        let own = Size { depth: 0, entities: 1, text_bytes: self.own_text_bytes() };
        self.size = self.children.iter().fold(own, |all, child| Size {
            depth: all.depth.max(child.size.depth + 1),
            entities: all.entities + child.size.entities,
            text_bytes: all.text_bytes.saturating_add(child.size.text_bytes),
        });
        if self.size.depth > MAX_DEPTH {
            Err(too_deep(span))
        } else if self.size.entities > MAX_ENTITIES {
            Err(span.too_large(format!("a prefab can have at most {MAX_ENTITIES} entities")))
        } else if self.size.text_bytes > MAX_TEXT_MIB << 20 {
            Err(too_long(span))
        } else {
            Ok(())
        }
    }
}

/// Those that tell two components of one kind apart.
pub(crate) fn identifying_fields(kind: &str) -> &'static [&'static str] {
    if kind == "Joint" { &["signal", "on", "name"] } else { &["signal", "on"] }
}

fn too_deep(span: &Span) -> Error {
    span.too_large(format!("children and `extends` can go at most {MAX_DEPTH} deep"))
}

fn too_long(span: &Span) -> Error {
    span.too_large(format!(
        "with all that it extends written out, the prefab is over {MAX_TEXT_MIB} MiB"
    ))
}
