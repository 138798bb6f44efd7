//! What a game maker sees from the compiler and from build.rs, in scratch packages.

use std::fs;
use std::path::Path;

use footlight::{Color, Image};
use tempfile::TempDir;

use crate::support::{HOST_FEATURES, ROOT, scratch_cargo};

struct Package(TempDir);

impl Package {
    fn new(name: &str) -> Self {
        let package = Self(TempDir::with_prefix("a game ").unwrap());
        let (framework, build) =
            (Path::new(ROOT).join("framework"), Path::new(ROOT).join("framework/build"));
        let manifest = format!(
            "[package]\nname = {name:?}\nedition = '2024'\n[workspace]\n\
             [dependencies]\nfootlight = {{ path = {framework:?}, features = [{HOST_FEATURES}] }}\n\
             [build-dependencies]\nfootlight-build.path = {build:?}"
        );
        package.write("Cargo.toml", manifest);
        package.write("Cargo.lock", fs::read(Path::new(ROOT).join("Cargo.lock")).unwrap());
        package
    }

    fn write(&self, file: &str, contents: impl AsRef<[u8]>) {
        let path = self.0.path().join(file);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }

    /// The program's output, or else the errors.
    fn run(&self) -> Result<String, String> {
        let mut cargo = scratch_cargo(self.0.path());
        cargo.args(["run", "--quiet", "--offline", "--color=never"]);
        // Cargo hands this test what the demo's own build script set.
        cargo.env_remove("FOOTLIGHT_ASSETS");
        let output = cargo.output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
    }

    #[track_caller]
    fn assert_fails_with(&self, expected: &str) {
        let errors = self.run().unwrap_err();
        assert!(errors.contains(expected), "{expected:?} is not in:\n{errors}");
    }
}

#[test]
#[ignore = "builds the framework again, in a scratch package"]
fn the_compiler_says_how_to_mend_a_wrong_use_of_the_macros() {
    const ON_TOUCH: &str = "impl Touchable for Coin {
        fn on_touch(&mut self, _: &Touch, _: &mut Context) -> Propagation { Propagation::Stop }
    }";
    let package = Package::new("misuse");
    for (attribute, rest, remedy) in [
        ("#[entity]", ON_TOUCH, "add the trait to `#[entity(implements(...))]`"),
        ("#[entity(extends(sprite: TextSprite))]", ON_TOUCH, "list_the_trait_in_implements"),
        (
            "#[entity(extends(sprite: TextSprite))]",
            "#[inherit] impl Renderable for Coin {}",
            "list_the_trait_in_implements",
        ),
        ("#[entity(implements(Touchable))]", "", "write `impl Touchable for Coin`"),
        (
            "#[entity(extends(sprite: Sprite))]",
            "",
            "write the field's own type in `extends(field: Type)`",
        ),
        ("#[entity(extends(spirte: TextSprite))]", "", "does not have a field named `spirte`"),
        ("#[entity(extends(value: u32))]", "", "`u32` is not an entity"),
        ("#[entity(extends(TextSprite))]", "", "as in `extends(sprite: ImageSprite)`"),
        (
            "#[entity(implements(Renderable))]",
            "#[inherit] impl Renderable for Coin {}",
            "add `#[entity(extends(field: Base))]`",
        ),
        (
            "#[entity(implements(Ware))]",
            "#[behavior] trait Ware: Entity {} impl Ware for Coin {}",
            "put_the_inherit_attribute_on_this_impl",
        ),
        ("#[entity]", "footlight::assets!();", "needs a build.rs whose `main` calls"),
    ] {
        let coin = "use footlight::prelude::*; struct Coin { sprite: TextSprite, value: u32 }";
        package.write(
            "src/main.rs",
            format!("{coin}\n{attribute}\nimpl Entity for Coin {{}}\n{rest}\nfn main() {{}}"),
        );
        package.assert_fails_with(remedy);
    }
}

#[test]
#[ignore = "builds the framework again, in a scratch package"]
fn a_behavior_that_is_left_out_of_implements_does_not_compile() {
    const BESIDE: &str = "`Coin` implements `Edible`, but the scene would never know; write `#[entity(implements(Edible))]`";
    const APPLE: &str = "struct Apple; #[entity(implements(Edible))] impl Entity for Apple {} impl Edible for Apple {}";
    let package = Package::new("unlisted");
    let write = |attribute: &str, rest: &str| {
        let coin = "use footlight::prelude::*; #[derive(Default)] struct Coin;";
        package.write(
            "src/main.rs",
            format!("{coin} {attribute} impl Entity for Coin {{}} {rest} fn main() {{}}"),
        );
    };
    for (rest, remedy) in [
        ("trait Edible: Entity {} impl Edible for Coin {} type Meal = Handle<dyn Edible>;", BESIDE),
        (
            "trait Edible {} impl Edible for Coin {} fn eat(it: &Scene) { it.count::<dyn Edible>(); }",
            BESIDE,
        ),
        (
            &format!(
                "trait Edible {{}} mod far {{ impl super::Edible for super::Coin {{}} }} {APPLE}"
            ),
            "UnlistedBehaviorOf<Coin>: footlight::__private::AddTheTraitToImplementsOrOmits<_>",
        ),
    ] {
        write("#[entity]", rest);
        package.assert_fails_with(remedy);
        for attribute in ["#[entity(implements(Edible))]", "#[entity(omits(Edible))]"] {
            write(attribute, rest);
            package.run().unwrap();
        }
    }
    write(
        "#[entity]",
        "impl Collidable for Coin { fn on_collision(&mut self, _: &Collision, _: &mut Context) {} }",
    );
    package.assert_fails_with("write `#[entity(implements(Collidable))]`");
    write("#[entity]", "trait Hears<T> {} mod far { impl super::Hears<u8> for super::Coin {} }
        struct Ear; #[entity(implements(Hears<u8>))] impl Entity for Ear {} impl Hears<u8> for Ear {}");
    package.assert_fails_with("UnlistedBehaviorOf<Coin>");

    let others = "trait Shown {} impl Shown for Coin {} fn show(_: &dyn Shown) {}
        trait Wobble: Entity + Sized {} impl Wobble for Coin {}
        trait Target {} use Target as Aim; struct A; struct B; impl Aim for A {} impl Target for B {}
        #[entity(implements(Aim))] impl Entity for A {} #[entity(implements(Target))] impl Entity for B {}
        impl Drop for Coin { fn drop(&mut self) {} }
        impl std::ops::Add for Coin { type Output = Self; fn add(self, _: Self) -> Self { self } }";
    write("#[entity]", others);
    package.run().unwrap();
}

#[test]
#[ignore = "builds the framework again, in a scratch package"]
fn build_rs_follows_the_assets_folder() {
    let package = Package::new("assets");
    let print = |expression: &str| {
        package.write(
            "src/main.rs",
            format!("footlight::assets!(); fn main() {{ print!(\"{{:?}}\", {expression}); }}"),
        );
    };
    package.write("build.rs", "fn main() { footlight_build::embed_assets(); }");
    package.write("assets/.DS_Store", "litter");
    Image::from_fn(3, 2, |_, _| Color::WHITE)
        .save_png(package.0.path().join("assets/Type/1 Héros \"{a}\".PNG"))
        .unwrap();
    print("res::type_::_1_HEROS_A_PNG.load().unwrap().size()");
    assert_eq!(package.run().unwrap(), "Vec2(3.0, 2.0)");

    print("res::type_::NEW_PNG.load()");
    package.assert_fails_with("cannot find value `NEW_PNG`");
    package.write("assets/Type/new.png", "text");
    assert!(package.run().unwrap().starts_with("Err(assets/Type/new.png: not an image"));

    package.write("assets/Type/New-.png", "text");
    package.assert_fails_with(
        "assets/Type/New-.png and assets/Type/new.png would both be called `NEW_PNG`",
    );
}
