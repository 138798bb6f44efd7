//! The grass that towers are built on.

use footlight::prelude::*;
use footlight::{Inspect, NavArea};

use crate::beetle::Beetle;
use crate::level::{Notice, Purse};
use crate::tower::Tower;

pub const CELL: f32 = 40.0;
pub const FIELD: Rect = Rect::new(40.0, 60.0, 22.0 * CELL, 10.0 * CELL);
pub const BURROW: Vec2 = vec2(60.0, 240.0);
pub const LIGHTHOUSE: Vec2 = vec2(900.0, 280.0);

/// What a tower at a place keeps beetles out of.
pub fn footprint(place: Vec2) -> Shape {
    Shape::rect(Rect::centered(place, Vec2::splat(CELL - 4.0)))
}

#[derive(Inspect)]
pub struct Board {
    #[inspect(base)]
    sprite: Sprite,
    area: Handle<NavArea>,
    /// From the burrow to the lighthouse.
    #[inspect(state)]
    trail: Vec<Vec2>,
}

impl Board {
    pub fn new(area: Handle<NavArea>) -> Self {
        Self { sprite: Sprite::new(), area, trail: Vec::new() }
    }

    /// Builds what the shop has chosen, or else does that to the tower that is there.
    fn work(&self, point: Vec2, cx: &mut Context) -> Result<(), &'static str> {
        let grid = cx.nav_grid(self.area);
        let place = grid.cell_rect(grid.cell_at(point)).center();
        let standing =
            cx.all::<Tower>().find(|(_, tower)| tower.position() == place).map(|found| found.0);
        match (cx.resource::<Purse>().choice, standing) {
            (Some(model), None) => {
                let walkers = cx.all::<Beetle>().filter(|(_, beetle)| !beetle.is_dead);
                let starts =
                    Vec::from_iter(walkers.map(|(_, beetle)| beetle.position()).chain([BURROW]));
                if cx.nav_grid(self.area).would_block(&footprint(place), starts, LIGHTHOUSE) {
                    return Err("The beetles must have a way through");
                }
                cx.resource_mut::<Purse>().pay(model.stats().price)?;
                model.build(cx.me(), place, cx);
            }
            (Some(_), Some(tower)) => {
                let price = cx[tower].upgrade_price().ok_or("That cannot be made stronger")?;
                cx.resource_mut::<Purse>().pay(price)?;
                cx[tower].rank += 1;
            }
            (None, Some(tower)) => {
                cx.resource_mut::<Purse>().gold +=
                    cx[tower].model.stats().price * cx[tower].rank / 2;
                cx.remove(tower);
            }
            (None, None) => return Err("Tap a tower to sell it"),
        }
        Ok(())
    }
}

#[entity(extends(sprite: Sprite), implements(Renderable, Touchable))]
impl Entity for Board {
    /// A tap wakes it, and by its next step the tower has its collider.
    fn fixed_update(&mut self, cx: &mut Context) -> Activity {
        self.trail = cx.nav_grid(self.area).path(BURROW, LIGHTHOUSE).unwrap_or_default();
        Activity::Asleep
    }
}

#[inherit]
impl Renderable for Board {
    fn render(&self, canvas: &mut Canvas) {
        let cells = (FIELD.size() / CELL).as_uvec2();
        for (x, y) in (0..cells.x).flat_map(|x| (0..cells.y).map(move |y| (x, y))) {
            let corner = FIELD.min + vec2(x as f32, y as f32) * CELL;
            let green = if (x + y) % 2 == 0 { 0x5d9450 } else { 0x568b4a };
            canvas.rect(Rect::from_corners(corner, corner + CELL), Color::hex(green));
        }
        for leg in self.trail.windows(2) {
            canvas.line(leg[0], leg[1], 3.0, Color::hex(0x7fab68));
        }
    }

    fn bounds(&self) -> Rect {
        FIELD
    }
}

impl Touchable for Board {
    fn on_touch(&mut self, touch: &Touch, cx: &mut Context) -> Propagation {
        if touch.is_tap()
            && touch.is_inside()
            && let Err(refusal) = self.work(touch.world_position(), cx)
        {
            cx.broadcast(Notice(refusal));
        }
        Propagation::Stop
    }
}
