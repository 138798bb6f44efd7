//! Finds the game in a package or a workspace.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};
use cargo_metadata::{CargoOpt, Metadata, MetadataCommand, Package, PackageId};

use crate::build;
use crate::settings::Settings;
use crate::toolchain::Toolchain;

#[derive(clap::Args)]
pub struct Selection {
    /// Build with optimisations
    #[arg(long)]
    pub release: bool,
    /// The game's package, in a workspace with several
    #[arg(short, long, value_name = "NAME")]
    package: Option<String>,
    /// The game's program, in a package with several
    #[arg(long, value_name = "NAME")]
    bin: Option<String>,
    /// One of the package's examples, in place of its program
    #[arg(long, value_name = "NAME", conflicts_with = "bin")]
    example: Option<String>,
    /// Features of the package to turn on, with commas between them
    #[arg(long, value_name = "NAMES")]
    features: Option<String>,
}

/// One program of one package.
pub struct Project {
    pub settings: Settings,
    pub program: String,
    pub release: bool,
    pub toolchain: Toolchain,
    metadata: Metadata,
    package: PackageId,
    /// `bin` or `example`.
    kind: &'static str,
    pub features: Option<String>,
    targets: Vec<String>,
}

impl Project {
    /// Fails if one of the targets is not installed.
    pub fn find(selection: &Selection, targets: &[&str]) -> Result<Self> {
        let toolchain = Toolchain::current();
        let metadata = metadata_command(&toolchain, targets).exec();
        let metadata = metadata.context("cannot read the game's package")?;

        let package = choose_package(&metadata, selection.package.as_deref())?;
        let (kind, program) = match &selection.example {
            Some(example) => ("example", choose_example(package, example)?),
            None => ("bin", choose_program(package, selection.bin.as_deref())?),
        };
        let settings = Settings::read(
            &package.metadata["footlight"],
            &package.name,
            &package.version.to_string(),
            package.manifest_path.as_ref(),
        )?;
        targets.iter().try_for_each(|target| toolchain.require_target(target))?;
        let mut project = Self {
            settings,
            program,
            kind,
            features: selection.features.clone(),
            targets: targets.iter().map(ToString::to_string).collect(),
            package: package.id.clone(),
            toolchain,
            metadata,
            release: selection.release,
        };
        // It comes with Footlight's feature `net`, every request of which Android would otherwise refuse.
        if targets.iter().any(|target| target.contains("-android"))
            && project.shipped_crates()?.iter().any(|shipped| shipped.name == "tungstenite")
        {
            project.settings.permissions.insert("android.permission.INTERNET".into());
        }
        Ok(project)
    }

    /// Where this tool keeps what it makes.
    pub fn output_folder(&self) -> PathBuf {
        self.metadata.target_directory.join("footlight").join(&self.program).into()
    }

    /// The source folder of the very version of a crate that the game uses.
    pub fn dependency_folder(&self, name: &str) -> Result<PathBuf> {
        let found = self.crates().into_iter().find(|package| package.name == name);
        let game = &self.metadata[&self.package].name;
        let found = found.with_context(|| format!("`{game}` does not depend on {name}"))?;
        Ok(found.manifest_path.with_file_name("").into())
    }

    /// The crates in the game that have `name` among their dependencies.
    pub fn users_of(&self, name: &str) -> Vec<&str> {
        let Some(graph) = &self.metadata.resolve else { return Vec::new() };
        let uses_it = |package: &&Package| {
            graph[&package.id].dependencies.iter().any(|id| self.metadata[id].name == name)
        };
        self.crates().into_iter().filter(uses_it).map(|package| package.name.as_str()).collect()
    }

    /// The game's package and all that it depends on, nearest first.
    fn crates(&self) -> Vec<&Package> {
        let mut reached = vec![&self.package];
        let mut visited = 0;
        while let (Some(&id), Some(graph)) = (reached.get(visited), &self.metadata.resolve) {
            for dependency in &graph[id].dependencies {
                if !reached.contains(&dependency) {
                    reached.push(dependency);
                }
            }
            visited += 1;
        }
        reached.into_iter().map(|id| &self.metadata[id]).collect()
    }

    /// Whether the game's package declares it.
    pub fn has_feature(&self, name: &str) -> bool {
        self.metadata[&self.package].features.contains_key(name)
    }

    /// The one that has the game's Cargo.toml.
    pub fn folder(&self) -> PathBuf {
        self.folder_of(&self.package)
    }

    pub fn folder_of(&self, package: &PackageId) -> PathBuf {
        self.metadata[package].manifest_path.with_file_name("").into()
    }

    /// What has this tool pick the same game again.
    pub fn selection_flags(&self, features: Option<String>) -> Vec<String> {
        let package = format!("--package={}", self.metadata[&self.package].name);
        [package, self.program_flag()]
            .into_iter()
            .chain(features_flag(features.as_deref()))
            .collect()
    }

    fn package_flag(&self) -> String {
        format!("--package={}", self.package.repr)
    }

    fn program_flag(&self) -> String {
        format!("--{}={}", self.kind, self.program)
    }

    /// What has cargo build the program.
    fn build_flags(&self) -> impl Iterator<Item = String> {
        [self.package_flag(), self.program_flag()]
            .into_iter()
            .chain(features_flag(self.features.as_deref()))
    }

    /// The other crates whose code or fonts are in the program. The metadata alone would add the features of tests and tools.
    pub fn shipped_crates(&self) -> Result<Vec<Package>> {
        // An example is linked with the crates for tests too.
        let edges = if self.kind == "example" {
            "normal,dev,no-proc-macro"
        } else {
            "normal,no-proc-macro"
        };
        let mut tree = self.toolchain.cargo_command();
        tree.args([
            "tree",
            "--prefix=none",
            "--format={p}",
            "--color=never",
            "--edges",
            edges,
            &self.package_flag(),
        ]);
        tree.args(features_flag(self.features.as_deref()));
        let output = tree
            .args(self.targets.iter().map(|target| format!("--target={target}")))
            .output()
            .context("cannot run cargo")?;
        ensure!(
            output.status.success(),
            "cargo tree failed: {}",
            String::from_utf8_lossy(&output.stderr)
        );
        let tree = String::from_utf8_lossy(&output.stdout);
        let listed = BTreeSet::from_iter(
            tree.lines().map(|line| Vec::from_iter(line.split(' ').take(2)).join(" ")),
        );

        let mut all = if self.features.is_some() {
            metadata_command(&self.toolchain, &self.targets)
                .features(CargoOpt::AllFeatures)
                .exec()?
                .packages
        } else {
            self.metadata.packages.clone()
        };
        // Footlight's build script embeds the default font.
        let is_shipped = |package: &Package| {
            package.name == "dejavu"
                || listed.contains(&format!("{} v{}", package.name, package.version))
        };
        all.retain(|package| package.id != self.package && is_shipped(package));
        all.sort_by(|a, b| (&a.name, &a.version).cmp(&(&b.name, &b.version)));
        Ok(all)
    }

    /// A `cargo run` of a debug build on this machine.
    pub fn cargo_run(&self) -> Command {
        let mut cargo = self.toolchain.cargo_command();
        cargo.arg("run").args(self.build_flags());
        cargo
    }

    /// A `cargo rustc` of the game's program, for [`crate::build::run`]. With no target, it shares the work of `cargo build`.
    pub fn cargo(&self, target: Option<&str>) -> Command {
        let mut cargo = self.toolchain.cargo_command();
        cargo
            .args(["rustc", build::message_format()])
            .args(target.map(|target| format!("--target={target}")));
        cargo.args(self.build_flags());
        match (self.release, target) {
            (false, _) => &mut cargo,
            // A page is downloaded on each visit, so a game may want it smaller than its other releases.
            (true, Some(crate::web::TARGET)) => cargo
                .args(["--profile=web-release", "--config=profile.web-release.inherits='release'"]),
            (true, _) => cargo.arg("--release"),
        };
        cargo
    }
}

fn metadata_command(toolchain: &Toolchain, targets: &[impl Display]) -> MetadataCommand {
    let platforms = targets.iter().map(|triple| format!("--filter-platform={triple}"));
    let mut command = MetadataCommand::new();
    command.cargo_path(&toolchain.cargo).other_options(Vec::from_iter(platforms));
    command
}

fn features_flag(names: Option<&str>) -> Option<String> {
    names.map(|names| format!("--features={names}"))
}

fn choose_package<'a>(metadata: &'a Metadata, wanted: Option<&str>) -> Result<&'a Package> {
    let members = metadata.workspace_packages();
    if let Some(wanted) = wanted {
        let named = members.into_iter().find(|package| package.name == wanted);
        return named.with_context(|| format!("the workspace has no package `{wanted}`"));
    }
    let is_game = |package: &&Package| {
        package.dependencies.iter().any(|needed| needed.name == "footlight")
            && package.targets.iter().any(|target| target.is_bin())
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

fn choose_example(package: &Package, wanted: &str) -> Result<String> {
    let found = package.targets.iter().find(|target| target.is_example() && target.name == wanted);
    Ok(found.with_context(|| format!("`{}` has no example `{wanted}`", package.name))?.name.clone())
}

fn choose_program(package: &Package, wanted: Option<&str>) -> Result<String> {
    let programs: Vec<_> = package
        .targets
        .iter()
        .filter(|target| target.is_bin())
        .map(|target| target.name.as_str())
        .collect();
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
