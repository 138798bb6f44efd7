//! Paths such as `turret/Health.max`, which name a field, a component or a child.

use crate::error::no_such;

/// A name, and which of those that have it. With no name it counts all.
#[derive(Clone, Copy)]
pub(crate) struct Step<'a> {
    pub name: &'a str,
    pub index: usize,
}

impl<'a> Step<'a> {
    pub fn new(text: &'a str) -> Self {
        let indexed = text.strip_suffix(']').and_then(|rest| rest.rsplit_once('['));
        let parsed =
            indexed.and_then(|(name, index)| Some(Self { name, index: index.parse().ok()? }));
        parsed.unwrap_or(Self { name: text, index: 0 })
    }

    /// Its place among the names of some children, or the kinds of some components.
    pub fn find<'n>(
        self,
        what: &str,
        names: impl Iterator<Item = &'n str> + Clone,
    ) -> Result<usize, String> {
        let Self { name, index } = self;
        let mut alike =
            names.clone().enumerate().filter(|(_, own)| name.is_empty() || *own == name);
        match (alike.clone().count(), alike.nth(index)) {
            (_, Some((place, _))) => Ok(place),
            (0, _) if !name.is_empty() => {
                Err(no_such(what, name, names.filter(|own| !own.is_empty())))
            }
            (count, _) => Err(format!("there is no {what} `{name}[{index}]` among {count}")),
        }
    }
}

pub(crate) fn steps(path: &str) -> impl Iterator<Item = Step<'_>> {
    path.split('/').filter(|step| !step.is_empty()).map(Step::new)
}

/// The way to the entity, and the last part of the path.
pub(crate) fn split_last(path: &str) -> (&str, &str) {
    path.rsplit_once('/').unwrap_or(("", path))
}

/// The way to the entity, its component if the field is of one, and the field.
pub(crate) fn of_field(path: &str) -> (impl Iterator<Item = Step<'_>>, Option<&str>, &str) {
    let (way, last) = split_last(path);
    let (part, field) =
        last.rsplit_once('.').map_or((None, last), |(part, field)| (Some(part), field));
    (steps(way), part, field)
}
