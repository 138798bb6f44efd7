#!/usr/bin/env python3
"""Draws docs/pictures by playing the demo and the examples with no window. It needs Pillow."""

import argparse
import json
import subprocess
import tempfile
from pathlib import Path

from PIL import Image, ImageChops

from moves import wait
from programs import DOCS, TARGET, cargo, programs
from scenes import SCENES, TOUR, TOUR_START, Scene


def shoot(folder, scene, frames=slice(-1, None)):
    """Plays a scene, and gives a picture of each of these frames."""
    [program] = [*folder.glob(scene.program), *folder.glob(f"examples/{scene.program}")]
    with tempfile.TemporaryDirectory() as scratch:
        replay, shot = Path(scratch, "scene.replay"), Path(scratch, "shot.png")

        def run(*flags):
            subprocess.run([program, "--headless", *flags], check=True)

        # The game writes the first line, which has its id and the size of its window.
        run("--frames", "1", "--record", replay, *(["--size", scene.size] if scene.size else []))
        header = json.loads(replay.read_text().splitlines()[0]) | {"saves": [], "locale": "en-US"}
        replay.write_text("".join(json.dumps(line) + "\n" for line in [header, *scene.moves]))
        for frame in range(sum("Frame" in move for move in scene.moves))[frames]:
            run("--replay", replay, "--frames", str(frame + 1), "--screenshot", shot)
            yield Image.open(shot).convert("RGB").crop(scene.crop)


def palette_for(picture, colors):
    # A median cut keeps gradients smooth, and an octree keeps the hues of small things.
    methods = Image.Quantize.MEDIANCUT, Image.Quantize.FASTOCTREE
    halves = [picture.quantize(colors // 2, method).getpalette() for method in methods]
    palette = Image.new("P", (1, 1))
    palette.putpalette(halves[0] + halves[1])
    return palette


def draw_still(folder, name, scene):
    [picture] = shoot(folder, scene)
    picture = picture.quantize(palette=palette_for(picture, 256), dither=Image.Dither.NONE)
    picture.save(DOCS / "pictures" / f"{name}.png", optimize=True)


def draw_tour(folder):
    frames = list(shoot(folder, TOUR, slice(TOUR_START, None, 6)))
    # A pixel that has hardly changed is kept as it was, and so costs the GIF nothing.
    for before, frame in zip(frames, frames[1:]):
        change = ImageChops.difference(before, frame).convert("L")
        frame.paste(before, mask=change.point(lambda amount: 255 * (amount < 6)))
    width, height = frames[0].size
    both = Image.new("RGB", (width, 2 * height))
    both.paste(frames[0])
    both.paste(frames[-1], (0, height))
    palette = palette_for(both, 128)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    first.save(DOCS / "pictures/tour.gif", save_all=True, append_images=rest, duration=100, loop=0)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help="the pictures to draw, if not all")
    parser.add_argument("--built", type=Path, help="a folder that has the programs already")
    options = parser.parse_args()
    if not options.built:
        # This is how the tests build them, so that work is shared.
        cargo("build", "--workspace", "--bins", "--examples")
    folder = options.built or TARGET / "debug"
    scenes = {one.picture().stem: Scene(one.name, wait(2)) for one in programs()} | SCENES
    for name in options.names or [*scenes, "tour"]:
        if name == "tour":
            draw_tour(folder)
        elif name in scenes:
            draw_still(folder, name, scenes[name])
        else:
            parser.error(f"there is no picture named {name}")


main()
