"""Drives to the centre, and fires towards its foe. Try: rbc league battle gunner.py"""

import sys
from typing import NamedTuple

CENTRE = 60


class Tank(NamedTuple):
    x: int
    y: int
    facing: int
    moving: int


class Shot(NamedTuple):
    x: int
    y: int
    facing: int


def way_to(me: Tank, x: int, y: int) -> int:
    """The facing that closes the larger gap to a place."""
    if abs(x - me.x) > abs(y - me.y):
        return 0 if x > me.x else 180
    return 90 if y > me.y else 270


def decide(second: int, me: Tank, foe: Tank, shots: list[Shot]) -> list[str]:
    """The actions of one second. This bot does not dodge the shots; yours could."""
    aim = way_to(me, foe.x, foe.y)
    actions = [f"TURN {aim - me.facing}", "SHOOT"]
    if (me.x, me.y) == (CENTRE, CENTRE):
        return [*actions, "STOP"]
    return [*actions, f"TURN {way_to(me, CENTRE, CENTRE) - aim}", "MOVE"]


def read_numbers() -> list[int]:
    return [int(word) for word in input().split()]


def main() -> None:
    for header in sys.stdin:  # The input ends with the duel.
        second, tank_count, shot_count = map(int, header.split())
        me, *foes = [Tank(*read_numbers()) for _ in range(tank_count)]
        shots = [Shot(*read_numbers()) for _ in range(shot_count)]
        print("; ".join(decide(second, me, foes[0], shots)), flush=True)


if __name__ == "__main__":
    main()
