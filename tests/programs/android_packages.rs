//! APKs and bundles, read by Android's and Java's own tools.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use std::process::Command;

use object::{Architecture, Object, ObjectSegment, ObjectSymbol};
use tempfile::TempDir;

use crate::support::*;

const ANDROID_RESOURCES: &str = "/usr/share/android-framework-res/framework-res.apk";
const LIBRARY: &str = "lib/arm64-v8a/libmain.so";
const X86_LIBRARY: &str = "lib/x86_64/libmain.so";
const PAGE: u64 = 16_384;
const PASSWORD: &str = "open sesame";

/// Runs a command line whose words have no spaces, but for `PASSWORD`.
fn run(folder: &Path, line: &str) -> String {
    let mut words = line.split(' ').map(|word| word.replace("PASSWORD", PASSWORD));
    succeed(
        Command::new(words.next().unwrap())
            .args(words)
            .current_dir(folder)
            .env("LC_ALL", "C.UTF-8"),
    )
}

fn pack(game: &Path, arguments: &str) -> Command {
    with_password(x86_apk(game), arguments)
}

fn pack_with(program: &Path, game: &Path, arguments: &str) -> Command {
    with_password(tool(program, game), arguments)
}

fn with_password(mut command: Command, arguments: &str) -> Command {
    command.args(arguments.split(' ')).env("FOOTLIGHT_KEYSTORE_PASSWORD", PASSWORD);
    command
}

fn signer(folder: &Path, apk: &str) -> String {
    let report = run(folder, &format!("apksigner verify --print-certs {apk}"));
    report.lines().take(2).collect()
}

#[track_caller]
fn assert_has_all(report: &str, expected: &[&str]) {
    for part in expected {
        assert!(report.contains(part), "no {part} in {report}");
    }
}

#[test]
#[ignore = "needs the x86_64 Android target, Debian's Android tools and ../shared"]
fn the_demos_apk_is_signed_aligned_and_loads_on_android_8() {
    let scratch = TempDir::new().unwrap();
    let folder = scratch.path();
    // This is the build that the stand-in plays. A new game's release is checked for arm64.
    succeed(pack(Path::new(ROOT), "--out").arg(folder.join("demo.apk")).arg(cross_features_flag()));
    assert!(signer(folder, "demo.apk").contains("CN=Android Debug"));
    assert_has_all(
        &run(folder, "aapt2 dump badging demo.apk"),
        &[
            "package: name='com.example.emberfield'",
            "sdkVersion:'26'",
            "targetSdkVersion:'36'",
            "label='Emberfield' icon='res/mipmap-anydpi/icon.xml'",
            "application-debuggable",
            "launchable-activity: name='org.footlight.GameActivity'",
            "uses-gl-es: '0x30000'",
            "native-code: 'x86_64'",
        ],
    );
    assert_attributes_are_androids(folder, "demo.apk");

    let places = run(folder, "zipalign -c -v -p 4 demo.apk");
    let place =
        places.lines().find_map(|line| line.trim().strip_suffix(&format!(" {X86_LIBRARY} (OK)")));
    assert_eq!(place.unwrap().parse::<u64>().unwrap() % PAGE, 0);
    run(folder, "unzip -q demo.apk");
    // It verifies the file as ART does.
    assert_has_all(&run(folder, "dexdump classes.dex"), &["'Lorg/footlight/GameActivity;'"]);
    let notices = fs::read_to_string(folder.join("assets/LICENSES.txt")).unwrap();
    assert_has_all(
        &notices,
        &["\nsymphonia 0.", "Mozilla Public License Version 2.0", "\nrapier2d 0.", "Bitstream"],
    );
    assert!(["\nureq ", "\nx11-dl ", "\nsyn "].iter().all(|unused| !notices.contains(unused)));
    assert_loads_on_android_8(&fs::read(folder.join(X86_LIBRARY)).unwrap(), Architecture::X86_64);
}

/// Android reads an attribute's id and ignores its name, so the two must agree.
fn assert_attributes_are_androids(folder: &Path, apk: &str) {
    let android = run(folder, &format!("aapt2 dump resources {ANDROID_RESOURCES}"));
    assert!(android.contains("0x0103000a style/Theme.Black.NoTitleBar.Fullscreen"));
    let trees = ["AndroidManifest.xml", "res/mipmap-anydpi/icon.xml"]
        .map(|file| run(folder, &format!("aapt2 dump xmltree --file {file} {apk}")))
        .concat();
    let attributes = trees
        .split("/android:")
        .skip(1)
        .map(|text| text.split_once(')').unwrap().0.split_once('(').unwrap());
    let unknown = attributes.filter(|(name, id)| !android.contains(&format!("{id} attr/{name} ")));
    // This one is newer than Debian's Android.
    assert_eq!(Vec::from_iter(unknown), [("enableOnBackInvokedCallback", "0x0101066c")]);
}

fn assert_loads_on_android_8(library: &[u8], architecture: Architecture) {
    let elf = object::File::parse(library).unwrap();
    assert_eq!((elf.architecture(), elf.kind()), (architecture, object::ObjectKind::Dynamic));
    assert!(elf.segments().all(|segment| segment.align() % PAGE == 0));
    let names = |keep: fn(&object::Symbol) -> bool| {
        BTreeSet::from_iter(elf.dynamic_symbols().filter(keep).map(|symbol| symbol.name().unwrap()))
    };
    let exports = names(|symbol| symbol.is_definition());
    assert!(
        exports.iter().all(|name| name.starts_with("Java_org_footlight_Native_")),
        "{exports:?}"
    );
    assert!(exports.contains("Java_org_footlight_Native_start"));

    let table =
        fs::read_to_string(Path::new(ROOT).join("../shared/android-api26-symbols.tsv")).unwrap();
    let processor = if architecture == Architecture::X86_64 { "x86_64" } else { "arm64" };
    let known = table
        .lines()
        .filter(|row| row.contains(processor))
        .map(|row| row.split('\t').nth(1).unwrap());
    let known = BTreeSet::from_iter(known);
    // The table leaves out libandroid, libEGL and liblog, whose functions the stand-in checks.
    let is_in_the_table =
        |name: &&str| !["A", "egl", "__android_log"].iter().any(|start| name.starts_with(start));
    let imports = names(|symbol| symbol.is_undefined() && !symbol.is_weak());
    let imports = BTreeSet::from_iter(imports.into_iter().filter(is_in_the_table));
    assert!(
        imports.contains("malloc") && imports.is_subset(&known),
        "{:?}",
        imports.difference(&known)
    );
}

/// Packs a new game called Star Catcher for release. Its settings reach an APK and a bundle alike, and its label stays text.
pub fn assert_ships_small_and_with_its_settings(program: &Path, game: &Path) {
    const LABEL: &str = r#"@<b>"星" & \n 🌟</b>"#;
    let settings = format!(
        "'{LABEL}'\nid = 'org.studio.stars'\nversion = '2.5.1'\npermissions = ['INTERNET', 'POST_NOTIFICATIONS']\nlinks = ['https://studio.example/play']"
    );
    edit_manifest(game, "\"Star Catcher\"", &settings);
    run(
        game,
        "keytool -genkeypair -keystore key.p12 -storepass PASSWORD -alias upload -keyalg RSA -keysize 2048 -validity 10000 -dname CN=Studio",
    );
    succeed(&mut pack_with(program, game, "apk --release --keystore key.p12 --out game.apk"));
    succeed(&mut pack_with(program, game, "aab --keystore key.p12 --out game.aab"));

    let bytes = fs::metadata(game.join("game.apk")).unwrap().len();
    assert!(bytes <= 3_000_000, "the release APK has {bytes} bytes");
    run(game, "unzip -q game.apk lib/*");
    let library = fs::read(game.join(LIBRARY)).unwrap();
    let symbols = object::File::parse(&*library).unwrap().symbols().count();
    assert_eq!(symbols, 0, "the game's profile says `strip = true`");

    assert!(signer(game, "game.apk").contains("DN: CN=Studio"));
    let badging = run(game, "aapt2 dump badging game.apk");
    assert_has_all(
        &badging,
        &[
            "name='org.studio.stars' versionCode='2005001' versionName='2.5.1'",
            "permission.INTERNET",
        ],
    );
    let manifest = run(game, "aapt2 dump xmltree --file AndroidManifest.xml game.apk");
    assert_has_all(
        &manifest,
        &[
            &format!("=\"{LABEL}\""),
            "screenOrientation(0x0101001e)=1\n",
            "debuggable(0x0101000f)=false",
        ],
    );

    let verdict = run(
        game,
        "jarsigner -verify -strict -keystore key.p12 -storepass PASSWORD game.aab upload",
    );
    assert!(verdict.contains("jar verified."), "{verdict}");
    assert_attributes_are_androids(game, "game.apk");
    assert_bundletool_takes_it(game);
    assert_gradles_sources_say_the_same(program, game, &manifest);

    // As bundletool does: the base module, with its manifest at the top, is an APK in protobuf form.
    run(game, "unzip -q game.aab -d bundle");
    let base = game.join("bundle/base");
    fs::rename(base.join("manifest/AndroidManifest.xml"), base.join("AndroidManifest.xml"))
        .unwrap();
    run(
        &base,
        "jar --create --no-manifest --file ../../proto.apk AndroidManifest.xml resources.pb res lib",
    );
    run(game, "aapt2 convert --output-format binary -o converted.apk proto.apk");
    for dump in [
        "badging",
        "resources",
        "xmltree --file AndroidManifest.xml",
        "xmltree --file res/mipmap-anydpi/icon.xml",
    ] {
        let [ours, converted] =
            ["game.apk", "converted.apk"].map(|apk| run(game, &format!("aapt2 dump {dump} {apk}")));
        assert_eq!(ours, converted.replace("(line=0)", "(line=1)"));
    }
    assert_loads_on_android_8(&fs::read(base.join(LIBRARY)).unwrap(), Architecture::Aarch64);
}

/// As Google Play does, it makes APKs of the bundle.
fn assert_bundletool_takes_it(game: &Path) {
    let mut bundletool = Command::new(jdk("bin/java"));
    bundletool.arg("-cp").arg(std::env::join_paths(java_tools()).unwrap()).current_dir(game);
    let flags = "build-apks --bundle=game.aab --output=game.apks --aapt2=/usr/bin/aapt2 --ks=key.p12 --ks-key-alias=upload";
    bundletool.arg("com.android.tools.build.bundletool.BundleToolMain").args(flags.split(' '));
    succeed(bundletool.arg(format!("--ks-pass=pass:{PASSWORD}")));
    run(game, "unzip -q game.apks splits/*");
    assert_has_all(
        &run(game, "unzip -l splits/base-master.apk"),
        &["classes.dex", "assets/LICENSES.txt"],
    );
    assert_has_all(&run(game, "unzip -l splits/base-arm64_v8a.apk"), &[LIBRARY]);
}

/// aapt2 compiles the project's manifest and resources as Gradle would have it do, and javac its Java.
fn assert_gradles_sources_say_the_same(program: &Path, game: &Path, manifest: &str) {
    succeed(&mut pack_with(program, game, "gradle"));
    let (main, activity) = (
        game.join("android/footlight/src/main"),
        game.join("android/app/src/main/java/game/MainActivity.java"),
    );
    let edited = fs::read_to_string(&activity).unwrap() + "// Mine.\n";
    fs::write(&activity, &edited).unwrap();
    succeed(&mut pack_with(program, game, "gradle"));
    assert_eq!(fs::read_to_string(&activity).unwrap(), edited);

    let android = java_tools().pop().unwrap();
    let mut javac = Command::new(jdk("bin/javac"));
    javac.args([
        "-Xlint:all,-classfile",
        "-Werror",
        "-d",
        "classes",
        "-sourcepath",
        "java",
        "-classpath",
    ]);
    succeed(javac.arg(&android).arg(activity).current_dir(&main));

    let source = fs::read_to_string(main.join("AndroidManifest.xml")).unwrap();
    // Debian's Android is older than these.
    let newer = [r#" android:enableOnBackInvokedCallback="true""#, "|fontWeightAdjustment"];
    let source = newer.iter().fold(source, |source, part| source.replace(part, ""));
    fs::write(
        main.join("AndroidManifest.xml"),
        source.replace("<manifest", "<manifest package='a.b'"),
    )
    .unwrap();
    run(&main, "aapt2 compile --dir res -o res.zip");
    run(
        &main,
        &format!(
            "aapt2 link --min-sdk-version 26 -I {ANDROID_RESOURCES} --manifest AndroidManifest.xml -o linked.apk res.zip"
        ),
    );
    let linked = run(&main, "aapt2 dump xmltree --file AndroidManifest.xml linked.apk");
    let values =
        linked.lines().filter_map(|line| line.split_once("/android:")?.1.split(" (Raw").next());
    let differing = values
        .filter(|value| !manifest.contains(value))
        .map(|value| value.split('(').next().unwrap());
    assert_eq!(
        Vec::from_iter(differing),
        ["compileSdkVersion", "compileSdkVersionCodename", "name", "configChanges"]
    );
}

#[test]
#[ignore = "needs the x86_64 Android target, apksigner, openssl and a JDK"]
fn keys_are_kept_chosen_or_refused_with_a_reason() {
    let (_parent, game) = cross_package("Signed");
    let with_home = |home: &str| {
        succeed(pack(&game, "--out game.apk").env("ANDROID_USER_HOME", game.join(home)));
        signer(&game, "game.apk")
    };
    let first = with_home("home");
    assert_eq!(with_home("home"), first);
    assert_ne!(with_home("another home"), first);
    // This game has `net`, and asks for no permission itself.
    assert_has_all(&run(&game, "aapt2 dump permissions game.apk"), &["permission.INTERNET"]);

    let keytool = |store: &str, rest: &str| {
        run(
            &game,
            &format!(
                "keytool -genkeypair -storepass PASSWORD -keypass PASSWORD -keystore {store} {rest}"
            ),
        )
    };
    keytool("two.p12", "-alias first -keyalg RSA -keysize 2048 -dname CN=First");
    keytool("two.p12", "-alias second -keyalg RSA -keysize 4096 -dname CN=Second");
    keytool("curve.p12", "-alias key -keyalg EC -dname CN=Curve");
    keytool("old.jks", "-storetype jks -alias key -keyalg RSA -dname CN=Old");
    run(
        &game,
        "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=OpenSSL -keyout key.pem -out cert.pem",
    );
    run(
        &game,
        "openssl pkcs12 -export -inkey key.pem -in cert.pem -passout pass:PASSWORD -out open.p12",
    );
    for (key, name) in [("two.p12 --key-alias Second", "CN=Second"), ("open.p12", "CN=OpenSSL")] {
        succeed(&mut pack(&game, &format!("--out game.apk --keystore {key}")));
        assert!(signer(&game, "game.apk").contains(name));
    }

    let keystore = fs::read(game.join("two.p12")).unwrap();
    for (arguments, message) in [
        ("--keystore two.p12", "two.p12: pass --key-alias with one of its keys: first, second"),
        ("--keystore curve.p12", "curve.p12: its key is not RSA"),
        ("--keystore old.jks", "old.jks: it is in Java's old JKS format"),
        ("--keystore cert.pem", "cert.pem: it is not a PKCS#12 keystore"),
        ("--keystore gone.p12", "gone.p12: No such file"),
        ("--out two.p12", "two.p12 exists and is not an Android package"),
    ] {
        fail_with(&mut pack(&game, arguments), message);
    }
    assert_eq!(fs::read(game.join("two.p12")).unwrap(), keystore);
    let with_keystore = || pack(&game, "--keystore open.p12");
    fail_with(
        with_keystore().env("FOOTLIGHT_KEYSTORE_PASSWORD", "guess"),
        "open.p12: the password is wrong",
    );
    fail_with(
        with_keystore().env_remove("FOOTLIGHT_KEYSTORE_PASSWORD"),
        "set FOOTLIGHT_KEYSTORE_PASSWORD",
    );

    succeed(&mut pack(&game, "--unsigned --out game.apk"));
    fail_with(
        Command::new("apksigner").arg("verify").arg(game.join("game.apk")),
        "DOES NOT VERIFY",
    );
    run(&game, "apksigner sign --ks open.p12 --ks-pass pass:PASSWORD game.apk");
    assert!(signer(&game, "game.apk").contains("CN=OpenSSL"));
}
