//! Turns assets/ into the typed ids of `res`.

fn main() {
    footlight_build::embed_assets();
}
