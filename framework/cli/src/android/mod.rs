//! `cargo footlight apk`, `aab` and `gradle`.

mod abi;
mod adb;
mod gradle;
mod link;
mod pack;
mod sign;

use std::path::PathBuf;
use std::time::Instant;

pub use abi::Abi;
pub use adb::Adb;
use anyhow::Result;
pub use gradle::{Options as GradleOptions, run as gradle};
use link::Ndk;
use pack::Contents;
use sign::Key;

use crate::output::{read, refuse_other_file, summary, write, write_all};
use crate::payload;
use crate::project::{Project, Selection};

const ACTIVITY: &str = "org.footlight.GameActivity";
const MIN_API: u32 = 26;
const TARGET_API: u32 = 36;
/// The largest page that a phone's kernel uses. Google Play requires libraries to suit it.
const PAGE_BYTES: u16 = 16_384;

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    selection: Selection,
    /// The processors to build for, with commas between
    #[arg(long, value_delimiter = ',', default_value = "arm64-v8a")]
    abi: Vec<Abi>,
    /// The file to write, in place of one under target/
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Sign with the key in this PKCS#12 file, whose password is in FOOTLIGHT_KEYSTORE_PASSWORD
    #[arg(long, value_name = "FILE")]
    keystore: Option<PathBuf>,
    /// The key to use, in a keystore with several
    #[arg(long, value_name = "NAME", requires = "keystore")]
    key_alias: Option<String>,
    /// Leave signing to apksigner or jarsigner
    #[arg(long, conflicts_with = "keystore")]
    unsigned: bool,
    /// Compile and link with this Android NDK, for a game with C or C++ in it
    #[arg(long, value_name = "DIR")]
    ndk: Option<PathBuf>,
}

#[derive(clap::Args)]
pub struct ApkOptions {
    #[command(flatten)]
    common: Options,
    /// Then install it on the connected phone, with adb
    #[arg(long, conflicts_with = "unsigned")]
    install: bool,
    /// Then install it, launch it and follow its log
    #[arg(long, conflicts_with = "unsigned")]
    run: bool,
    /// Write only the libraries, as DIR/ABI/libmain.so, for a Gradle project
    #[arg(long, value_name = "DIR", conflicts_with_all = ["out", "keystore", "unsigned", "install", "run"])]
    libs: Option<PathBuf>,
    /// And write there what that project needs among its assets
    #[arg(long, value_name = "DIR", requires = "libs")]
    assets: Option<PathBuf>,
}

pub fn apk(options: &ApkOptions) -> Result<()> {
    let common = &options.common;
    let project = common.project()?;
    if let Some(folder) = &options.libs {
        let contents = common.contents(&project)?;
        options.assets.iter().try_for_each(|assets| write_all(assets, &contents.assets))?;
        for library in contents.libraries {
            let path = folder.join(library.path());
            write(&path, &library.contents)?;
            println!("Wrote {}", path.display());
        }
        return Ok(());
    }
    let adb = (options.install || options.run).then(Adb::find).transpose()?;
    let path = common.pack(&project, "apk", pack::apk)?;
    if let Some(adb) = adb {
        adb.install(&path, &project.settings.id)?;
        if options.run {
            adb.run(&project.settings.id)?;
        }
    }
    Ok(())
}

pub fn aab(options: &Options) -> Result<()> {
    let mut project = options.project()?;
    // Google Play takes no bundle that can be debugged.
    project.release = true;
    options.pack(&project, "aab", pack::aab)?;
    if project.settings.id.starts_with("com.example.") {
        eprintln!(
            "note: Google Play refuses ids under com.example; set `package.metadata.footlight.id`"
        );
    }
    Ok(())
}

impl Options {
    fn abis(&self) -> Vec<Abi> {
        let mut abis = self.abi.clone();
        abis.sort();
        abis.dedup();
        abis
    }

    fn project(&self) -> Result<Project> {
        Project::find(&self.selection, &Vec::from_iter(self.abis().into_iter().map(Abi::target)))
    }

    fn contents(&self, project: &Project) -> Result<Contents> {
        let ndk = self.ndk.as_deref().map(Ndk::open).transpose()?;
        let dex = read(&project.dependency_folder("footlight")?.join("android/classes.dex"))?;
        let builds = self.abis().into_iter().map(|abi| link::build(project, abi, ndk.as_ref()));
        let builds = builds.collect::<Result<Vec<_>>>()?;
        let assets =
            payload::gather(project, &Vec::from_iter(builds.iter().map(|(built, _)| built)), &[])?
                .files;
        Ok(Contents {
            libraries: builds.into_iter().flat_map(|(_, libraries)| libraries).collect(),
            dex,
            assets,
        })
    }

    fn key(&self) -> Result<Option<Key>> {
        match &self.keystore {
            _ if self.unsigned => Ok(None),
            Some(keystore) => Key::from_keystore(keystore, self.key_alias.as_deref()).map(Some),
            None => Key::debug().map(Some),
        }
    }

    /// All that can be refused is checked before the long compile.
    fn pack(&self, project: &Project, extension: &str, packer: pack::Packer) -> Result<PathBuf> {
        let kind = if project.release { "" } else { "-debug" };
        let name = format!("{}{kind}.{extension}", project.program);
        let path = self.out.clone().unwrap_or_else(|| project.output_folder().join(name));
        refuse_other_file(&path, *b"PK", "an Android package")?;
        let app = pack::App::new(&project.settings, !project.release)?;
        let key = self.key()?;

        let contents = self.contents(project)?;
        let started = Instant::now();
        let archive = packer(&app, contents, key.as_ref())?;
        write(&path, &archive)?;
        let time = format!(", packed in {:.2} s", started.elapsed().as_secs_f32());
        println!("{}", summary(&path, archive.len(), &time, project.release));
        if project.release && self.keystore.is_none() && !self.unsigned {
            eprintln!(
                "note: it has the debug key, which no store takes; pass --keystore to publish"
            );
        }
        Ok(path)
    }
}
