"""A player's moves, each as lines of a replay. Places are in the window's pixels."""

from itertools import pairwise
from math import dist


def wait(seconds):
    return [{"Frame": 1 / 60}] * round(seconds * 60)


def event(kind, value):
    return [{"Event": {kind: value}}]


def touch(phase, x, y):
    return event("Touch", {"pointer": "Mouse", "phase": phase, "pixel": [x, y]}) + wait(1 / 60)


def hover(x, y):
    return event("Hover", [x, y]) + wait(1 / 60)


def tap(*places):
    moves = []
    for place in places:
        moves += touch("Down", *place) + touch("Up", *place) + wait(0.1)
    return moves


def drag(start, end, seconds=0.3, release=True):
    steps = round(seconds * 60)
    moves = touch("Down", *start)
    for step in range(1, steps + 1):
        moves += touch("Move", *(a + (b - a) * step / steps for a, b in zip(start, end)))
    return moves + (touch("Up", *end) if release else [])


def press(keys, seconds=0.1):
    """Holds keys such as "Right Up" together."""
    down, up = ([{"Event": {way: key}} for key in keys.split()] for way in ("KeyDown", "KeyUp"))
    return down + wait(seconds) + up


def write(text):
    return [{"Event": {"Char": letter}} for letter in text] + wait(0.1)


def fill(place, number):
    return tap(place) + write(number) + press("Enter")


def zoom(x, y, notches):
    return event("Wheel", {"pixel": [x, y], "notches": [0, -notches]}) + wait(0.1)


def steer(speed, *route):
    """Follows a route with a pad's stick, for a hero who moves at this speed."""

    def stick(*position):
        return event("PadStick", {"pad": 0, "stick": "Left", "position": position})

    moves = []
    for start, end in pairwise(route):
        length = dist(start, end)
        moves += stick(*((b - a) / length for a, b in zip(start, end))) + wait(length / speed)
    return moves + stick(0, 0)
