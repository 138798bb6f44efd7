//! A seat's mouse and touch screen.

use std::collections::BTreeMap;

use glam::{IVec2, Vec2};
use wayland_sys::cursor::wayland_cursor_option;

use super::protocol::Argument::{self, Number};
use super::protocol::{Event, Object};
use crate::input::{MouseButton, PointerId, TouchPhase};
use crate::platform::mouse::Mouse;
use crate::stage::StageEvent;

/// `BTN_LEFT`, which the right and the middle one follow.
const FIRST_BUTTON: i32 = 0x110;
/// How far a touchpad scrolls for one notch. Servers make a wheel's click 10 or 15.
const NOTCH: f32 = 15.0;

#[derive(Default)]
pub(super) struct Pointers {
    /// A surface that shows the arrow, and its tip. Without one the mouse would look as it did over the last window.
    cursor: Option<(Object, IVec2)>,
    mouse: Mouse,
    /// A wheel says how many clicks it has turned just before it says how far.
    clicks: Option<f32>,
    fingers: BTreeMap<i32, Vec2>,
}

impl Pointers {
    pub fn load_cursor(&mut self, surface: Object, memory: Object) -> Option<()> {
        let api = wayland_cursor_option()?;
        // SAFETY: the theme is never freed, each pointer is checked, and a cursor has at least one image.
        let (buffer, tip) = unsafe {
            let theme = (api.wl_cursor_theme_load)(std::ptr::null(), 24, memory.proxy).as_mut()?;
            let image =
                *(api.wl_cursor_theme_get_cursor)(theme, c"left_ptr".as_ptr()).as_ref()?.images;
            (
                (api.wl_cursor_image_get_buffer)(image),
                IVec2::new((*image).hotspot_x as i32, (*image).hotspot_y as i32),
            )
        };
        surface.send("attach", &[Argument::Object(buffer), Number(0), Number(0)]);
        surface.send("damage", &[0, 0, i32::MAX, i32::MAX].map(Number));
        surface.send("commit", &[]);
        self.cursor = Some((surface, tip));
        Some(())
    }

    pub fn read_mouse(&mut self, event: &Event, scale: f32) -> Option<StageEvent> {
        match (&*event.name, &event.numbers[..]) {
            ("enter", &[serial, x, y]) => {
                if let Some((surface, tip)) = self.cursor {
                    let arguments = [
                        Number(serial),
                        Argument::Object(surface.proxy),
                        Number(tip.x),
                        Number(tip.y),
                    ];
                    Object::of(event.from, "wl_pointer").send("set_cursor", &arguments);
                }
                Some(self.mouse.move_to(pixel(x, y, scale)))
            }
            ("motion", &[_, x, y]) => Some(self.mouse.move_to(pixel(x, y, scale))),
            ("button", &[_, _, button, state]) => {
                let buttons = [None, Some(MouseButton::Right), Some(MouseButton::Middle)];
                Some(
                    self.mouse
                        .set_button(*buttons.get((button - FIRST_BUTTON) as usize)?, state != 0),
                )
            }
            ("axis_discrete", &[_, clicks]) => self.clicks.replace(clicks as f32).and(None),
            ("axis", &[_, axis, distance]) => {
                let notches = self.clicks.take().unwrap_or(distance as f32 / 256.0 / NOTCH);
                Some(self.mouse.turn_wheel(notches * if axis == 0 { Vec2::Y } else { Vec2::X }))
            }
            _ => None,
        }
    }

    pub fn read_touch(&mut self, event: &Event, scale: f32) -> Vec<StageEvent> {
        let touch = |phase, (id, pixel): (i32, Vec2)| StageEvent::Touch {
            pointer: PointerId::Finger(id as u64),
            phase,
            pixel,
        };
        match (&*event.name, &event.numbers[..]) {
            (name @ ("down" | "motion"), &[.., id, x, y]) => {
                self.fingers.insert(id, pixel(x, y, scale));
                vec![touch(
                    if name == "down" { TouchPhase::Down } else { TouchPhase::Move },
                    (id, pixel(x, y, scale)),
                )]
            }
            ("up", &[.., id]) => Vec::from_iter(
                self.fingers.remove_entry(&id).map(|finger| touch(TouchPhase::Up, finger)),
            ),
            ("cancel", _) => std::mem::take(&mut self.fingers)
                .into_iter()
                .map(|finger| touch(TouchPhase::Cancel, finger))
                .collect(),
            _ => Vec::new(),
        }
    }
}

fn pixel(x: i32, y: i32, scale: f32) -> Vec2 {
    IVec2::new(x, y).as_vec2() / 256.0 * scale
}
