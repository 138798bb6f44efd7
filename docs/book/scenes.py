"""What is played for each picture. An example that is not here runs untouched for two seconds."""

from typing import NamedTuple

from moves import drag, event, fill, hover, press, steer, tap, wait, write, zoom


class Scene(NamedTuple):
    program: str
    moves: list
    size: str | None = None
    crop: tuple | None = None


def cells(column, rows):
    """Taps on the board of `towers`."""
    return tap(*((60 + 40 * column, 80 + 40 * row) for row in rows))


WALLS = tap((278, 512)) + cells(9, range(6)) + cells(12, range(5, 10))
TOWERS = tap((373, 512)) + cells(9, [6]) + cells(12, [4])

EXAMPLES = {
    "bricks": wait(0.2) + tap((180, 360)) + wait(0.6) + tap((180, 500)) + wait(1.7),
    "cards": wait(1) + drag((52, 340), (215, 440), release=False) + wait(0.2),
    "checklist": wait(0.2) + tap((135, 130)) * 2 + tap((180, 545)) + write("Zoe"),
    "components": wait(0.2) + tap((200, 420)) * 4 + tap((480, 420)) + wait(0.5),
    "custom_behavior": wait(0.2) + tap((480, 440)) + wait(0.1),
    "dialogue": wait(3) + press("Enter") + wait(3),
    "gestures": wait(0.2) + tap((260, 310)) + wait(0.6) + drag((700, 310), (720, 280)),
    "lua_dungeon": wait(0.2) + tap((480, 395)) + wait(1) + press("Right", 0.6),
    "particles": wait(1.6) + tap((260, 170)) + wait(0.3),
    "pathfinding": wait(4),
    "platformer": wait(0.5) + press("Right", 0.5) + press("Right Space", 0.3),
    "saves": wait(0.2) + tap((200, 300), (330, 420), (470, 260), (600, 390), (760, 280)) + wait(1),
    "towers": wait(0.2) + WALLS + TOWERS + tap((625, 30)) + wait(10),
    "tweens": wait(0.7),
    "villagers": wait(1) + press("Down Left", 0.6) + wait(1.5),
    "widgets": wait(0.2) + tap((250, 105)) + write("Ada"),
}

START = wait(0.5) + press("Enter") + wait(1)
# By way of three embers, in the units of maps/field.tmx.
TO_LANTERN = steer(96, (384, 287), (340, 345), (252, 322), (195, 336), (204, 396))
EDIT = START + press("F4") + wait(0.3)
PLACE = EDIT + zoom(560, 300, 4) + drag((367, 620), (470, 400)) + wait(0.3)
TUNE = PLACE + fill((1150, 503), "40") + fill((1150, 582), "-5")
INN = EDIT + press("LeftControl O") + write("inn") + press("Enter") + wait(0.3) + zoom(603, 295, 2)
RUG = tap((1062, 56), (100, 127)) + drag((1043, 301), (1078, 337))

SCENES = {name: Scene(name, moves) for name, moves in EXAMPLES.items()} | {
    "emberfield": Scene("emberfield", START + TO_LANTERN + wait(0.6)),
    "overlay": Scene("emberfield", START + press("F3") + hover(480, 250) + wait(2)),
    "editor": Scene("emberfield", PLACE, "1280x720"),
    "editor-inspector": Scene("emberfield", TUNE, "1280x720", crop=(400, 330, 1280, 660)),
    "editor-tiles": Scene("emberfield", INN + RUG + tap((400, 200)) + hover(480, 200), "1280x720"),
}

# The low density fits the whole editor into a small picture.
SMALL = event("Resize", {"pixels": [800, 450], "density": 0.8})
OPEN = wait(0.9) + press("F4") + wait(0.8) + zoom(340, 190, 4) + wait(0.4)
CARDS = [((252, 398), (500, 130)), ((316, 398), (230, 110)), ((380, 398), (450, 270))]
DROPS = [move for card in CARDS for move in drag(*card, seconds=0.6) + wait(0.4)]
TOUR = Scene("emberfield", SMALL + START + TO_LANTERN + OPEN + DROPS + press("F5") + wait(2))
# The tour is shown from this frame, since a camera that moves takes most of a GIF's bytes.
TOUR_START = 210
