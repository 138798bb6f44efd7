//! Each interface's requests and events in the order of their opcodes, with their signatures as libwayland writes them. The
//! lists go as far as the versions that are bound.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::ptr::null;

use wayland_sys::common::wl_interface;

use super::protocol::leak_table;

#[rustfmt::skip]
const ALL: [(&str, &str, &str); 22] = [
    ("wl_display", "sync:n get_registry:n", ""),
    ("wl_registry", "bind:usun", "global:usu global_remove:u"),
    ("wl_callback", "", "done:u"),
    ("wl_compositor", "create_surface:n", ""),
    ("wl_shm", "create_pool:nhi", "format:u"),
    ("wl_surface", "destroy: attach:?oii damage:iiii frame:n set_opaque_region:?o set_input_region:?o commit: \
        set_buffer_transform:i set_buffer_scale:i", "enter:o leave:o"),
    ("wl_output", "", "geometry:iiiiissi mode:uiii done: scale:i"),
    ("wl_seat", "get_pointer:n get_keyboard:n get_touch:n", "capabilities:u name:s"),
    ("wl_pointer", "set_cursor:u?oii", "enter:uoff leave:uo motion:uff button:uuuu axis:uuf frame: axis_source:u \
        axis_stop:uu axis_discrete:ui"),
    ("wl_keyboard", "", "keymap:uhu enter:uoa leave:uo key:uuuu modifiers:uuuuu repeat_info:ii"),
    ("wl_touch", "", "down:uuoiff up:uui motion:uiff frame: cancel:"),
    ("wl_data_device_manager", "create_data_source:n get_data_device:no", ""),
    ("wl_data_device", "start_drag:?oo?ou set_selection:?ou", "data_offer:n enter:uoff?o leave: motion:uff drop: selection:?o"),
    ("wl_data_source", "offer:s destroy:", "target:?s send:sh cancelled:"),
    ("wl_data_offer", "accept:u?s receive:sh destroy:", "offer:s"),
    ("xdg_wm_base", "destroy: create_positioner:n get_xdg_surface:no pong:u", "ping:u"),
    ("xdg_surface", "destroy: get_toplevel:n get_popup:n?oo set_window_geometry:iiii ack_configure:u", "configure:u"),
    ("xdg_toplevel", "destroy: set_parent:?o set_title:s set_app_id:s", "configure:iia close:"),
    ("zxdg_decoration_manager_v1", "destroy: get_toplevel_decoration:no", ""),
    ("zxdg_toplevel_decoration_v1", "destroy: set_mode:u", "configure:u"),
    ("zwp_text_input_manager_v3", "destroy: get_text_input:no", ""),
    ("zwp_text_input_v3", "destroy: enable: disable: set_surrounding_text:sii set_text_change_cause:u set_content_type:uu \
        set_cursor_rectangle:iiii commit:", "enter:o leave:o preedit_string:?sii commit_string:?s \
        delete_surrounding_text:uu done:u"),
];

fn find(interface: &str) -> (&'static str, &'static str, &'static str) {
    ALL.into_iter().find(|known| known.0 == interface).expect("the interface is listed")
}

pub(super) fn messages(list: &str) -> impl Iterator<Item = (&str, &str)> {
    list.split(' ').filter_map(|message| message.split_once(':'))
}

/// Its opcode and signature.
pub(super) fn request(interface: &str, name: &str) -> Option<(u32, &'static str)> {
    (0..)
        .zip(messages(find(interface).1))
        .find_map(|(opcode, known)| (known.0 == name).then_some((opcode, known.1)))
}

pub(super) fn table(interface: &'static str) -> *const wl_interface {
    thread_local! {
        static TABLES: RefCell<BTreeMap<&'static str, *const wl_interface>> = RefCell::default();
    }
    let made = if interface == "wl_data_device" { table("wl_data_offer") } else { null() };
    let (name, requests, events) = find(interface);
    TABLES.with_borrow_mut(|tables| {
        *tables.entry(name).or_insert_with(|| leak_table(name, requests, events, made))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    #[ignore = "needs libwayland-dev and wayland-protocols"]
    fn every_message_is_as_its_specification_has_it() {
        let files = [
            "wayland/wayland.xml",
            "wayland-protocols/stable/xdg-shell/xdg-shell.xml",
            "wayland-protocols/unstable/xdg-decoration/xdg-decoration-unstable-v1.xml",
            "wayland-protocols/unstable/text-input/text-input-unstable-v3.xml",
        ];
        let all = files
            .map(|file| std::fs::read_to_string(format!("/usr/share/{file}")).unwrap())
            .concat();
        let between = |text: &str, start: &str, end: &str| {
            Vec::from_iter(
                text.split(start).skip(1).map(|rest| rest.split(end).next().unwrap().to_owned()),
            )
        };
        for (name, requests, events) in ALL {
            let interface =
                &between(&all, &format!("<interface name=\"{name}\""), "</interface>")[0];
            for (kind, ours) in [("request", requests), ("event", events)] {
                let theirs = between(interface, &format!("<{kind} name=\""), &format!("</{kind}>"))
                    .into_iter()
                    .map(|message| {
                        let letters = between(&message, "<arg ", ">").into_iter().map(|argument| {
                            let letter = match &*between(&argument, "type=\"", "\"")[0] {
                                "fd" => "h".into(),
                                "new_id" if !argument.contains("interface=") => "sun".into(),
                                other => other[..1].to_owned(),
                            };
                            if argument.contains("allow-null") {
                                format!("?{letter}")
                            } else {
                                letter
                            }
                        });
                        format!(
                            "{}:{}",
                            message.split('"').next().unwrap(),
                            String::from_iter(letters)
                        )
                    });
                let theirs = Vec::from_iter(theirs.take(messages(ours).count()));
                assert_eq!(theirs.join(" "), ours, "{name}");
            }
        }
    }
}
