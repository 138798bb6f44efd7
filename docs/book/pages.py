"""Gathers the book's pages, laid out as the repository is, so that their links still hold.

A source file or a folder that a page links to becomes a page too, and a program's has a player.
"""

import os
import re
import shutil
from html import escape

from programs import DOCS, ROOT, programs

CONTENTS = DOCS / "SUMMARY.md"
FRONT = ROOT / "index.md"
PROGRAMS = {program.source: program for program in programs()}
PICTURED = {program.picture(): program for program in programs()}
LANGUAGES = {".rs": "rust", ".ron": "rust", ".lua": "lua", ".js": "js", ".java": "java"}
PICTURES = {".png", ".gif"}
PLAY = "<span>▶ Play</span>"
# Code is matched too, so that what looks like a link inside it is passed over.
LINK = re.compile(
    r"^```.*?^```|`[^`\n]*`"
    r"|^!\[(?P<alt>[^]]*)\]\((?P<picture>[^)]+)\)$"
    r"|\]\((?!https?:)(?P<file>[^)#]+)",
    re.M | re.S,
)


def place(path):
    """Where a file of the repository is in the book."""
    if path == ROOT / "README.md":
        return FRONT
    return path if path.suffix in {".md", *PICTURES} else path.with_name(path.name + ".md")


def link(page, target):
    return os.path.relpath(target, page.parent).replace(os.sep, "/")


def listing(*paths):
    """The text of these files, and of those in these folders, the shallowest first."""
    files = [file for path in paths for file in [path, *sorted(path.rglob("*"))] if file.is_file()]
    text = ""
    for file in sorted(dict.fromkeys(files), key=lambda file: len(file.parts)):
        code = file.read_bytes()
        if b"\0" not in code:
            language = LANGUAGES.get(file.suffix, "text")
            text += f"## {file.name}\n\n`````{language}\n{code.decode()}\n`````\n\n"
    return text


class Pages:
    def __init__(self, folder, playable):
        self.folder, self.playable, self.seen = folder, playable, set()

    def gather(self):
        """Writes every page, and mdBook's list of them, which has the generated ones too."""
        for path in [CONTENTS, *PROGRAMS]:
            self.add(path)
        games = "".join(entry(program.name, source) for source, program in PROGRAMS.items())
        sources = "".join(
            entry(path.relative_to(ROOT).as_posix(), path)
            for path in sorted(self.seen.difference(PROGRAMS))
            if path.suffix not in {".md", *PICTURES}
        )
        summary = LINK.sub(lambda found: self.relink(CONTENTS, found, FRONT), read(CONTENTS))
        summary = summary.replace("(index.md)\n", "(index.md)\n[Contents](docs/SUMMARY.md)\n")
        summary = summary.replace("(docs/examples.md)\n", f"(docs/examples.md)\n{games}")
        (self.folder / "SUMMARY.md").write_text(f"{summary}- [Source files]()\n{sources}", "utf-8")

    def add(self, path):
        if path in self.seen or not path.exists():
            return
        self.seen.add(path)
        copy = self.folder / place(path).relative_to(ROOT)
        copy.parent.mkdir(parents=True, exist_ok=True)
        if path.suffix in PICTURES:
            shutil.copy(path, copy)
        elif path.suffix == ".md":
            copy.write_text(LINK.sub(lambda found: self.relink(path, found), read(path)), "utf-8")
        elif path in PROGRAMS:
            copy.write_text(self.program_page(PROGRAMS[path]), "utf-8")
        else:
            copy.write_text(f"# {path.relative_to(ROOT).as_posix()}\n\n{listing(path)}", "utf-8")

    def relink(self, page, found, seen_from=None):
        address = found["file"] or found["picture"]
        if not address:
            return found[0]
        target = (page.parent / address).resolve()
        self.add(target)
        if found["file"]:
            return "](" + link(seen_from or page, place(target))
        return self.player(page, PICTURED[target], found["alt"]) if target in PICTURED else found[0]

    def player(self, page, program, alt):
        self.add(program.picture())
        game = link(page, ROOT / "play" / program.name / "index.html")
        button, caption = "", []
        if page != program.source:
            caption.append(f'<a href="{link(page, program.source)}.html">Read the source</a>')
        if program.name in self.playable:
            button = f'<button data-game="{game}" title="{program.name}">{PLAY}</button>'
            caption.append(f'<a href="{game}">Play in the whole window</a>')
        picture = f'<img src="{link(page, program.picture())}" alt="{escape(alt)}">'
        return (
            f'<figure class="player"><div class="screen">{picture}{button}</div>'
            f'<figcaption>{" · ".join(caption)}</figcaption></figure>'
        )

    def program_page(self, program):
        source = program.source
        paths = [source, source.parent] if source.name == "main.rs" else [source]
        if program.package == "footlight-lua":
            paths.insert(0, ROOT / "framework/lua/assets/scripts")
        summary = re.match(r"(//!.*\n)*", read(source))[0].replace("//!", "")
        player = self.player(source, program, f"A frame of {program.name}")
        return (
            f"# {program.name}\n\n{summary}\n```sh\n{program.command()}\n```\n\n"
            f'<div class="example">{player}<div>\n\n{listing(*paths)}</div></div>\n'
        )


def read(path):
    return path.read_text("utf-8")


def entry(title, path):
    return f"  - [{title}]({place(path).relative_to(ROOT).as_posix()})\n"
