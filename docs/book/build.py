#!/usr/bin/env python3
"""Builds the manual as a book in target/book, and checks its links. It needs mdBook 0.5."""

import argparse
import re
import shutil
import subprocess
import sys
import tempfile
from functools import cache
from html import unescape
from pathlib import Path
from urllib.parse import unquote, urlsplit

from pages import Pages
from programs import DOCS, TARGET, cargo, programs

BOOK = TARGET / "book"
# With the features of all, the examples of a package share one build of the framework.
FEATURES = sorted({"design", *(feature for game in programs() for feature in game.features)})


def build_text(playable):
    with tempfile.TemporaryDirectory() as folder:
        for name in ["book.toml", "style.css", "player.js"]:
            shutil.copy(DOCS / "book" / name, folder)
        Pages(Path(folder, "src"), playable).gather()
        subprocess.run(["mdbook", "build", folder, "--dest-dir", BOOK], check=True)


def build_games(games, profile):
    for game in games:
        features = [*game.features, *(f"footlight/{feature}" for feature in FEATURES)]
        flags = ["--package", game.package, f"--{game.kind}", game.name]
        flags += ["--features", ",".join(features), "--out", BOOK / "play" / game.name]
        cargo("footlight", "web", *flags, *(["--release"] if profile == "release" else []))


@cache
def attributes(page, names):
    tags = rf'<[^<>]*?\s(?:{names})="([^"]*)"'
    return {unescape(value) for value in re.findall(tags, page.read_text("utf-8"))}


def broken_links():
    for page in BOOK.rglob("*.html"):
        for address in attributes(page, "href|src|data-game"):
            link = urlsplit(address)
            if link.scheme:
                continue
            target = (page.parent / unquote(link.path)).resolve() if link.path else page
            anchor = unquote(link.fragment)
            if not target.exists() or anchor and anchor not in attributes(target, "id"):
                yield f"{page.relative_to(BOOK)} has a broken link to {address}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help="the games to build, if not all")
    parser.add_argument("--profile", choices=["release", "dev"], default="release")
    parser.add_argument("--no-games", action="store_true", help="build the text alone, in seconds")
    options = parser.parse_args()
    games = {game.name: game for game in programs()}
    if unknown := set(options.names) - set(games):
        parser.error(f"there is no game named {', '.join(unknown)}")
    if not shutil.which("mdbook"):
        sys.exit("mdBook is missing; `cargo install mdbook` gets it")
    names = [] if options.no_games else options.names or list(games)
    build_text(names)
    build_games([games[name] for name in names], options.profile)
    if broken := sorted(broken_links()):
        sys.exit("\n".join(broken))


main()
