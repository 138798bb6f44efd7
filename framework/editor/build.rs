//! Embeds the assets of the example.

fn main() {
    footlight_build::embed_assets();
}
