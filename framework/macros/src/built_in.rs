//! What the macros know of the built-in behaviours.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

pub struct Behavior {
    pub name: &'static str,
    /// Those that a subclass gets from its base. The traits' other methods ask the base by
    /// themselves.
    pub methods: &'static [Method],
}

pub struct Method {
    pub name: &'static str,
    pub is_mutable: bool,
    /// The types of its arguments.
    pub arguments: &'static [&'static str],
    pub result: &'static str,
    /// The methods that its default calls, or that it speaks for.
    pub built_on: &'static [&'static str],
    /// Whether a subclass is kept from writing it, if it is built on others.
    pub is_final: bool,
}

const fn getter(
    name: &'static str,
    result: &'static str,
    built_on: &'static [&'static str],
) -> Method {
    Method { name, is_mutable: false, arguments: &[], result, built_on, is_final: true }
}

const fn setter(
    name: &'static str,
    arguments: &'static [&'static str],
    built_on: &'static [&'static str],
) -> Method {
    Method { name, is_mutable: true, arguments, result: "()", built_on, is_final: true }
}

const TRANSFORM: &[&str] = &["transform", "set_transform"];
const APPEARANCE: &[&str] = &["appearance", "set_appearance"];

pub const BEHAVIORS: &[Behavior] = &[
    Behavior {
        name: "Transformable",
        methods: &[
            getter("transform", "::footlight::Transform", &[]),
            setter("set_transform", &["::footlight::Transform"], &[]),
            getter("position", "::footlight::Vec2", &["transform"]),
            setter("set_position", &["::footlight::Vec2"], TRANSFORM),
            setter("move_by", &["::footlight::Vec2"], &["position", "set_position"]),
            getter("scale", "::footlight::Vec2", &["transform"]),
            setter("set_scale", &["::footlight::Vec2"], TRANSFORM),
            getter("rotation", "f32", &["transform"]),
            setter("set_rotation", &["f32"], TRANSFORM),
            setter("rotate", &["f32"], &["rotation", "set_rotation"]),
        ],
    },
    Behavior {
        name: "Renderable",
        methods: &[
            Method {
                is_mutable: false,
                ..setter("render", &["&mut ::footlight::Canvas<'_>"], &[])
            },
            Method {
                is_final: false,
                ..getter(
                    "render_key",
                    "::core::option::Option<::footlight::RenderKey>",
                    &["render"],
                )
            },
            getter("bounds", "::footlight::Rect", &[]),
            getter("appearance", "::footlight::Appearance", &[]),
            setter("set_appearance", &["::footlight::Appearance"], &[]),
            getter("alpha", "f32", &["appearance"]),
            setter("set_alpha", &["f32"], APPEARANCE),
            getter("tint", "::footlight::Color", &["appearance"]),
            setter("set_tint", &["::footlight::Color"], APPEARANCE),
            getter("is_visible", "bool", &["appearance"]),
            setter("set_visible", &["bool"], APPEARANCE),
            setter("set_blend_mode", &["::footlight::BlendMode"], APPEARANCE),
            setter("set_clip", &["::core::option::Option<::footlight::Rect>"], APPEARANCE),
            setter("set_effects", &["&[::footlight::Effect]"], APPEARANCE),
        ],
    },
    Behavior {
        name: "Animatable",
        methods: &[
            getter("animations", "&::footlight::Animations", &[]),
            Method {
                is_mutable: true,
                ..getter("animations_mut", "&mut ::footlight::Animations", &[])
            },
        ],
    },
    Behavior {
        name: "Touchable",
        methods: &[Method {
            result: "::footlight::Propagation",
            ..setter("on_touch", &["&::footlight::Touch", "&mut ::footlight::Context<'_>"], &[])
        }],
    },
];

impl Behavior {
    pub fn named(name: &Ident) -> Option<&'static Self> {
        BEHAVIORS.iter().find(|behavior| name == behavior.name)
    }

    pub fn path(&self) -> TokenStream {
        let name = format_ident!("{}", self.name);
        quote!(::footlight::#name)
    }

    /// The names of the shared and the mutable accessor.
    pub fn accessors(&self) -> [Ident; 2] {
        let name = self.name.to_lowercase();
        [format_ident!("as_{name}"), format_ident!("as_{name}_mut")]
    }

    /// The required method that a convenience comes down to, or `None` for a required one.
    pub fn core_of(&self, method: &Method) -> Option<&'static str> {
        let next = self.methods.iter().find(|known| Some(&known.name) == method.built_on.last())?;
        self.core_of(next).or(Some(next.name))
    }

    /// Whether the method is overridden, or its default leads to one that is.
    pub fn reaches_override(&self, method: &str, is_written: &impl Fn(&str) -> bool) -> bool {
        let mut built_on = self
            .methods
            .iter()
            .filter(|known| known.name == method)
            .flat_map(|known| known.built_on);
        is_written(method) || built_on.any(|other| self.reaches_override(other, is_written))
    }
}
