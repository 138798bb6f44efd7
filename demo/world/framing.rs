use footlight::FollowCamera;
use footlight::prelude::*;

/// Past this a room would be too near to find one's way in.
const MOST_ZOOM: f32 = 1.25;

/// Zooms in where the screen is longer than the area, as an upright phone's is.
pub struct Framing;

impl Service for Framing {
    fn update(&mut self, cx: &mut Context) {
        if let Some(camera) = cx.service::<FollowCamera>() {
            let to_cover = cx.viewport().visible().size() / camera.bounds.size();
            cx.camera_mut().zoom = to_cover.max_element().clamp(1.0, MOST_ZOOM);
        }
    }
}
