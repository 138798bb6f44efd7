"""The demo and the examples, as cargo knows them."""

import json
import subprocess
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[2]
DOCS = ROOT / "docs"


def cargo(*arguments):
    return subprocess.check_output(["cargo", *arguments], cwd=ROOT, text=True)


WORKSPACE = json.loads(cargo("metadata", "--no-deps", "--format-version=1"))
TARGET = Path(WORKSPACE["target_directory"])


class Program(NamedTuple):
    name: str
    package: str
    kind: str
    source: Path
    features: list[str]

    def command(self):
        if self.kind == "bin":
            return "cargo run --release"
        features = f" --features {','.join(self.features)}" if self.features else ""
        return f"cargo run -p {self.package} --example {self.name}{features}"

    def picture(self):
        # editor.png is the demo in the editor.
        name = "editor-example" if self.name == "editor" else self.name
        return DOCS / "pictures" / f"{name}.png"


def programs():
    yield Program("emberfield", "emberfield", "bin", ROOT / "demo/lib.rs", [])
    for package in WORKSPACE["packages"]:
        for target in package["targets"]:
            if target["kind"] == ["example"]:
                source, features = Path(target["src_path"]), target.get("required-features", [])
                yield Program(target["name"], package["name"], "example", source, features)
