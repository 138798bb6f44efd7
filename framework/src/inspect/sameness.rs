//! Quick comparisons for the types that most built-in fields have. They can say no of equal values, and never yes of others.
//!
//! Method resolution tries [`Plain`] first, and reaches [`Unknown`] only by borrowing once more.

use glam::Vec2;

use crate::color::Color;
use crate::draw::{BlendMode, Filter};

#[expect(clippy::wrong_self_convention, reason = "taking `self` is what puts it first")]
pub(crate) trait Plain: Sized {
    fn is_plainly(self, other: &Self) -> bool;

    fn is_plainly_none(self) -> bool {
        false
    }
}

pub(crate) trait Unknown {
    fn is_plainly(&self, _: &Self) -> bool {
        false
    }

    fn is_plainly_none(&self) -> bool {
        false
    }
}

impl<T> Unknown for T {}

macro_rules! plain {
    ($($($type:ty),* => $key:expr;)*) => {$($(
        impl Plain for $type {
            fn is_plainly(self, other: &Self) -> bool {
                let key: fn(Self) -> _ = $key;
                key(self) == key(*other)
            }
        }
    )*)*};
}

plain! {
    bool, i32, u32, usize, BlendMode, Color, Filter => |value| value;
    f32, f64 => |number| number.to_bits();
    Vec2 => |pair| pair.to_array().map(f32::to_bits);
}

impl Plain for String {
    fn is_plainly(self, other: &Self) -> bool {
        self.is_empty() && other.is_empty()
    }
}

impl<T> Plain for Vec<T> {
    fn is_plainly(self, other: &Self) -> bool {
        self.is_empty() && other.is_empty()
    }
}

impl<T> Plain for Option<T> {
    fn is_plainly(self, other: &Self) -> bool {
        self.is_none() && other.is_none()
    }

    fn is_plainly_none(self) -> bool {
        self.is_none()
    }
}
