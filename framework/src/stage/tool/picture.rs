//! Draws the game in the part of the window that its tool leaves it, and the tool over that.

use glam::Affine2;

use super::GameView;
use super::workbench::within;
use crate::draw::{Camera, DrawList, LayerStyle, Scaling, Viewport};
use crate::stage::Stage;

impl Stage {
    /// Returns false, and draws nothing, unless a tool is open.
    pub(in crate::stage) fn paint_with_tool(&mut self) -> bool {
        let Self { dock: Some(dock), stack, list, elapsed, .. } = self else { return false };
        let (Some(window), Some(tool)) = (dock.window, &mut dock.stage) else { return false };
        let whole = tool.stack.viewport;
        let (Some(own), Some(game)) = (tool.stack.entries.last_mut(), stack.visible().next())
        else {
            return false;
        };
        list.begin(whole.pixel_size(), whole.clip(), own.scene.background());
        match dock.controls.view {
            GameView::Hidden => {}
            GameView::World { area, center, zoom, ref left_out } => {
                let part = within(window, area);
                let logical_size = part.pixel_size.as_vec2() / part.density;
                let viewport = Viewport { logical_size, scaling: Scaling::Expand, ..part };
                let (scene, camera) =
                    (&mut stack.entries[game].scene, Camera { zoom, ..Camera::looking_at(center) });
                paint_within(list, viewport, |list| {
                    list.veil(scene.background());
                    scene.paint_freely(camera, viewport, left_out, list);
                });
            }
            GameView::Screen { .. } => {
                paint_within(list, stack.viewport, |list| stack.paint_over(list, *elapsed, false))
            }
        }
        own.scene.paint_world(list);
        own.scene.paint_hud(list);
        true
    }
}

fn paint_within(list: &mut DrawList, viewport: Viewport, paint: impl FnOnce(&mut DrawList)) {
    let whole = std::mem::replace(&mut list.clip, viewport.clip());
    list.set_overscan(0.0);
    let layer = list.open_clip(list.screen(), Affine2::IDENTITY);
    paint(list);
    list.close(layer, &LayerStyle::plain(Affine2::IDENTITY));
    list.clip = whole;
}
