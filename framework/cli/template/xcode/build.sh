# Xcode runs this to build the game into the app.
set -eu
case "$PLATFORM_NAME $ARCHS" in
    iphoneos*) target=aarch64-apple-ios ;;
    *arm64*) target=aarch64-apple-ios-sim ;;
    *) target=x86_64-apple-ios ;;
esac
set -- {{flags}}
[ "$CONFIGURATION" = Debug ] || set -- "$@" --release
# Xcode's own PATH has no cargo, and leads to a linker that cannot build for the Mac, as build scripts need.
export PATH="${CARGO_HOME:-$HOME/.cargo}/bin:/opt/homebrew/bin:/usr/local/bin:/usr/bin:/bin"
cd "$SRCROOT/.."
cargo footlight ios "$@" --target "$target" --into "$TARGET_BUILD_DIR/$WRAPPER_NAME"
