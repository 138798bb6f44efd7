//! A game's own fragment shader, and the uniforms that it declares.

use std::fmt;
use std::rc::Rc;

use glam::{Vec2, Vec3, Vec4};

use super::effect::finite;
use crate::color::Color;
use crate::error::{Error, ErrorKind, Result, suggestion};

const TYPES: [&str; 4] = ["float", "vec2", "vec3", "vec4"];
const MAX_SOURCE_BYTES: usize = 1 << 20;

/// A game's own filter, in GLSL ES 1.00, for [`Effect::shader`](crate::Effect::shader). Cloning is cheap.
///
/// The source defines `vec4 effect(vec2 point)`, which gives the colour at a point of the entity's own
/// space, or of the screen. It can call `vec4 picture(vec2 point)` for what was drawn. Both colours are
/// premultiplied. It has no `#version` line, and names that begin with `fl_` are taken.
///
/// ```
/// # use footlight::{Shader, prelude::*};
/// let wave = Shader::new("wave.frag", "
///     uniform float time;
///     vec4 effect(vec2 point) {
///         return picture(point + vec2(4.0 * sin(point.y / 6.0 + time), 0.0));
///     }")?.with_reach(4.0);
///
/// let ripple = Tween::new(1.0, move |target: &mut dyn Renderable, way| {
///     target.set_effects(&[Effect::shader(wave.with_uniform("time", way * std::f32::consts::TAU))]);
/// });
/// # Ok::<(), footlight::Error>(())
/// ```
///
/// It is compiled when it is first drawn. If that fails, or the back end is the CPU, a running game logs
/// the error once and draws without it, and a screenshot fails with it. The error has the compiler's log.
#[derive(Clone)]
#[doc(alias("ShaderProgram", "ShaderMaterial"))]
pub struct Shader {
    pub(crate) program: Rc<Program>,
    /// In the order of the declarations.
    pub(crate) values: Rc<[f32]>,
    pub(super) reach: f32,
}

pub(crate) struct Program {
    pub name: String,
    pub source: String,
    /// Each with how many numbers it has.
    pub uniforms: Vec<(String, usize)>,
}

/// The value of a [`Shader`]'s uniform: an `f32`, a `Vec2`, `Vec3` or `Vec4`, or a `Color` for a `vec4`
/// with straight alpha.
///
/// ```
/// # use footlight::{Shader, prelude::*};
/// let flash = Shader::new("flash.frag", "
///     uniform vec4 color;
///     uniform float amount;
///     vec4 effect(vec2 point) {
///         return mix(picture(point), color * picture(point).a, amount);
///     }")?;
/// let hurt = Effect::shader(flash.with_uniform("color", Color::WHITE).with_uniform("amount", 0.8));
/// # Ok::<(), footlight::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Uniform(Vec4, usize);

impl Shader {
    pub(crate) const MAX_UNIFORMS: usize = 32;

    /// One whose uniforms are all 0. `name` is what messages call it.
    ///
    /// # Errors
    /// If it has over 1 MiB, over 32 uniforms, or one that is not a `float`, `vec2`, `vec3` or `vec4`.
    pub fn new(name: &str, source: &str) -> Result<Self> {
        if source.len() > MAX_SOURCE_BYTES {
            return Err(Error::new(ErrorKind::TooLarge, name, "a shader can have at most 1 MiB"));
        }
        let source = plain_code(source);
        let uniforms = uniforms(&source).map_err(|(line, cause)| {
            Error::new(ErrorKind::InvalidData, format!("{name}:{line}"), cause)
        })?;
        let values = vec![0.0; uniforms.iter().map(|known| known.1).sum()].into();
        Ok(Self {
            program: Rc::new(Program { name: name.into(), source, uniforms }),
            values,
            reach: 0.0,
        })
    }

    /// The same shader, with another value for a uniform. It is not compiled again.
    ///
    /// # Panics
    /// If it declares no uniform of this name and type.
    #[must_use]
    #[track_caller]
    pub fn with_uniform(&self, uniform: &str, value: impl Into<Uniform>) -> Self {
        let (Program { name, uniforms, .. }, Uniform(value, given)) =
            (&*self.program, value.into());
        let Some(index) = uniforms.iter().position(|known| known.0 == uniform) else {
            panic!(
                "{name}: there is no uniform `{uniform}`{}",
                suggestion(uniform, uniforms.iter().map(|known| &*known.0))
            )
        };
        let (start, count) =
            (uniforms[..index].iter().map(|before| before.1).sum(), uniforms[index].1);
        assert!(
            count == given,
            "{name}: `{uniform}` is a {}, and was given a {}",
            TYPES[count - 1],
            TYPES[given - 1]
        );
        let mut changed = self.clone();
        Rc::make_mut(&mut changed.values)[start..][..count]
            .copy_from_slice(&value.to_array()[..count]);
        changed
    }

    /// Lets it draw this far outside what it is given. That is 0 at first.
    #[must_use]
    pub fn with_reach(self, units: f32) -> Self {
        Self { reach: finite(units).max(0.0), ..self }
    }
}

/// With the same lines, but no comments or byte order mark, since some drivers refuse all but ASCII.
fn plain_code(source: &str) -> String {
    let source = source
        .trim_start_matches('\u{feff}')
        .replace("\r\n", "\n")
        .replace('\r', "\n")
        .replace('\u{a0}', " ");
    let (mut code, mut rest) = (String::new(), &*source);
    while let Some(first) = rest.chars().next() {
        let comment = match rest.as_bytes() {
            [b'/', b'/', ..] => rest.find('\n').or(Some(rest.len())),
            [b'/', b'*', ..] => rest[2..].find("*/").map(|end| end + 4).or(Some(rest.len())),
            _ => None,
        };
        let (taken, after) = rest.split_at(comment.unwrap_or(first.len_utf8()));
        match comment {
            Some(_) => code.extend(taken.matches('\n').chain([" "])),
            None => code.push(first),
        }
        rest = after;
    }
    code
}

/// The error has a line and a cause.
fn uniforms(code: &str) -> Result<Vec<(String, usize)>, (usize, String)> {
    let is_in_name = |c: char| c.is_ascii_alphanumeric() || c == '_';
    let mut found = Vec::new();
    for (start, keyword) in code.match_indices("uniform") {
        let (before, after) = (&code[..start], &code[start + keyword.len()..]);
        if before.ends_with(is_in_name) || after.starts_with(is_in_name) {
            continue;
        }
        let refuse = |cause: String| (before.matches('\n').count() + 1, cause);
        let statement = after.split(';').next().unwrap_or_default();
        let mut words = statement
            .split(|c: char| c.is_whitespace() || c == ',')
            .filter(|word| !["", "lowp", "mediump", "highp"].contains(word));
        let kind = words.next().unwrap_or_default();
        let count = TYPES.iter().position(|known| *known == kind).map(|index| index + 1);
        let count = count.ok_or_else(|| {
            refuse(format!("a uniform is a float, vec2, vec3 or vec4, and not `{kind}`"))
        })?;
        for name in words {
            if !name.chars().all(is_in_name) {
                return Err(refuse("a uniform cannot be an array or have a first value".into()));
            } else if found.len() == Shader::MAX_UNIFORMS {
                return Err(refuse(format!(
                    "a shader can have at most {} uniforms",
                    Shader::MAX_UNIFORMS
                )));
            }
            found.push((name.into(), count));
        }
    }
    Ok(found)
}

macro_rules! uniforms_from {
    ($($kind:ty, $count:literal, $widen:expr;)*) => {$(
        impl From<$kind> for Uniform {
            fn from(value: $kind) -> Self {
                Self($widen(value), $count)
            }
        }
    )*};
}

uniforms_from! {
    f32, 1, Vec4::splat;
    Vec2, 2, |value: Vec2| value.extend(0.0).extend(0.0);
    Vec3, 3, |value: Vec3| value.extend(0.0);
    Vec4, 4, Vec4::from;
    Color, 4, |Color { r, g, b, a }| Vec4::new(r, g, b, a);
}

impl PartialEq for Shader {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.program, &other.program)
            && (&self.values, self.reach) == (&other.values, other.reach)
    }
}

impl fmt::Debug for Shader {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Shader({:?})", self.program.name)
    }
}
