//! Finds the game in a package or a workspace, and builds it.

use std::io::BufReader;
use std::path::PathBuf;
use std::process::Stdio;

use anyhow::{Context, Result, bail, ensure};
use cargo_metadata::{Message, Metadata, MetadataCommand, Package, PackageId};

use crate::settings::Settings;
use crate::toolchain::Toolchain;

#[derive(clap::Args)]
pub struct Selection {
    /// Build with optimisations
    #[arg(long)]
    release: bool,
    /// The game's package, in a workspace with several
    #[arg(short, long, value_name = "NAME")]
    package: Option<String>,
    /// The game's program, in a package with several
    #[arg(long, value_name = "NAME")]
    bin: Option<String>,
}

/// One program of one package, for one target.
pub struct Project {
    pub settings: Settings,
    pub program: String,
    toolchain: Toolchain,
    metadata: Metadata,
    package: PackageId,
    target: &'static str,
    release: bool,
}

impl Project {
    pub fn find(selection: &Selection, target: &'static str) -> Result<Self> {
        let toolchain = Toolchain::current();
        let mut command = MetadataCommand::new();
        command
            .cargo_path(&toolchain.cargo)
            .other_options(["--filter-platform".into(), target.into()]);
        let metadata = command.exec().context("cannot read the game's package")?;

        let package = choose_package(&metadata, selection.package.as_deref())?;
        let program = choose_program(package, selection.bin.as_deref())?;
        let settings = Settings::read(
            &package.metadata["footlight"],
            &package.name,
            package.manifest_path.as_ref(),
        )?;
        toolchain.require_target(target)?;
        Ok(Self {
            settings,
            program,
            package: package.id.clone(),
            toolchain,
            metadata,
            target,
            release: selection.release,
        })
    }

    /// Where this tool keeps what it makes.
    pub fn output_folder(&self) -> PathBuf {
        self.metadata.target_directory.join("footlight").join(&self.program).into()
    }

    /// The source folder of the very version of a crate that the game uses.
    pub fn dependency_folder(&self, name: &str) -> Result<PathBuf> {
        let graph = self.metadata.resolve.as_ref().context("cargo gave no dependency graph")?;
        let mut reached = vec![&self.package];
        let mut visited = 0;
        while let Some(&id) = reached.get(visited) {
            let package = &self.metadata[id];
            if package.name == name {
                return Ok(package.manifest_path.with_file_name("").into());
            }
            for dependency in &graph[id].dependencies {
                if !reached.contains(&dependency) {
                    reached.push(dependency);
                }
            }
            visited += 1;
        }
        bail!("`{}` does not depend on {name}", self.metadata[&self.package].name)
    }

    /// Returns the built program's path.
    pub fn build(&self) -> Result<PathBuf> {
        let mut cargo = self.toolchain.cargo_command();
        cargo.args(["build", "--message-format=json-render-diagnostics", "--target", self.target]);
        cargo.args(["--package", &self.package.repr, "--bin", &self.program]);
        cargo.args(self.release.then_some("--release"));
        let mut child = cargo.stdout(Stdio::piped()).spawn().context("cannot run cargo")?;

        let mut built = None;
        for message in Message::parse_stream(BufReader::new(
            child.stdout.take().context("cargo has no output")?,
        )) {
            if let Message::CompilerArtifact(artifact) = message? {
                built = artifact.executable.or(built);
            }
        }
        ensure!(child.wait()?.success(), "the game did not build for {}", self.target);
        Ok(built.context("cargo built no program")?.into())
    }
}

fn choose_package<'a>(metadata: &'a Metadata, wanted: Option<&str>) -> Result<&'a Package> {
    let members = metadata.workspace_packages();
    if let Some(wanted) = wanted {
        let named = members.into_iter().find(|package| package.name == wanted);
        return named.with_context(|| format!("the workspace has no package `{wanted}`"));
    }
    let is_game = |package: &&Package| {
        package.dependencies.iter().any(|it| it.name == "footlight")
            && package.targets.iter().any(|it| it.is_bin())
    };
    let games: Vec<_> = members.into_iter().filter(is_game).collect();
    match (metadata.root_package().filter(is_game), &games[..]) {
        (Some(current), _) | (None, &[current]) => Ok(current),
        (None, []) => bail!(
            "no package here has a program and depends on footlight; `cargo footlight new` makes one"
        ),
        (None, several) => {
            let names: Vec<_> = several.iter().map(|package| package.name.as_str()).collect();
            bail!("there are several games here; pass --package with one of {}", names.join(", "))
        }
    }
}

fn choose_program(package: &Package, wanted: Option<&str>) -> Result<String> {
    let programs: Vec<_> =
        package.targets.iter().filter(|it| it.is_bin()).map(|it| it.name.as_str()).collect();
    match (wanted.or(package.default_run.as_deref()), &programs[..]) {
        (Some(named), _) if programs.contains(&named) => Ok(named.into()),
        (None, &[only]) => Ok(only.into()),
        (_, []) => bail!("`{}` has no program; a game needs a src/main.rs", package.name),
        _ => bail!(
            "pass --bin with one of the programs of `{}`: {}",
            package.name,
            programs.join(", ")
        ),
    }
}
