use footlight::prelude::*;

/// Which way someone is drawn. Those who face left are flipped.
#[derive(Clone, Copy, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Facing {
    Down,
    Side,
    Up,
}

impl Facing {
    /// `None` for no way at all.
    pub fn along(way: Vec2) -> Option<Self> {
        match way {
            Vec2::ZERO => None,
            Vec2 { x, y } if x.abs() > 0.9 * y.abs() => Some(Self::Side),
            Vec2 { y, .. } => Some(if y < 0.0 { Self::Up } else { Self::Down }),
        }
    }

    /// As the tags of villagers.json have it.
    pub fn word(self) -> &'static str {
        match self {
            Self::Down => "down",
            Self::Side => "side",
            Self::Up => "up",
        }
    }
}
