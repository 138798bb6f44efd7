//! The table `paths`, which asks the scene's first `NavArea`.

use super::Library;

#[cfg(not(feature = "paths"))]
pub const PATHS: Library = &[
    ("find", |call| super::media::needs(call, "paths")),
    ("would_block", |call| super::media::needs(call, "paths")),
];

#[cfg(feature = "paths")]
pub const PATHS: Library = {
    use footlight::{NavArea, NavGrid, Rect, Shape, Vec2};

    use super::Call;
    use crate::vm::{Outcome, Val};

    fn with_grid(call: &Call, ask: impl FnOnce(&NavGrid) -> Val) -> Outcome {
        call.with_cx(|cx| {
            let Some(area) = cx.all::<NavArea>().next().map(|(area, _)| area) else {
                return call.error("the scene has no `NavArea`");
            };
            let grid = cx.nav_grid(area);
            call.memory().spend(grid.size().element_product() as usize / 8)?;
            Ok(ask(grid))
        })
    }

    &[
        ("find", |call| {
            let (from, to) = (call.vector(0)?, call.vector(1)?);
            let list = |corners: Vec<Vec2>| {
                call.memory().list(corners.into_iter().map(Val::Vector)).into()
            };
            with_grid(call, |grid| grid.path(from, to).map_or(Val::Nil, list))
        }),
        ("would_block", |call| {
            let shape = Shape::rect(Rect::from_corners(call.vector(0)?, call.vector(1)?));
            let (from, to) = (call.vector(2)?, call.vector(3)?);
            with_grid(call, |grid| Val::Bool(grid.would_block(&shape, [from], to)))
        }),
    ]
};
