//! Embeds the assets of the example, and tells the crate whether it is optimised.

fn main() {
    footlight_build::embed_assets();
    println!("cargo::rustc-check-cfg=cfg(unoptimized)");
    if std::env::var("OPT_LEVEL").is_ok_and(|level| level == "0") {
        println!("cargo::rustc-cfg=unoptimized");
    }
}
