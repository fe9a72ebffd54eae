"""Fits names and lines of text into a drawing. SVG neither wraps nor measures, and each phone has its own fonts."""

from collections.abc import Sequence

from companion.rules.table import SideId
from companion.store.games.loading import SavedGame
from companion.web.shared.wording.names import short_sides, side_names, text_width


def label_of(saved: SavedGame, side: SideId, ems: float) -> str:
    """Return a side's name on one line, in full if it fits a width of `ems` and otherwise in short.

    Three long names may still be too wide, and then need smaller type.
    """
    name = side_names(saved)[side]
    return name if text_width(name) <= ems else short_sides(saved)[side].text


def wrapped(text: str, ems: float) -> list[str]:
    """Break text into lines about `ems` wide. A list breaks only at its dots, so that a name keeps its figure."""
    joint = " · " if " · " in text else " "
    first, *rest = text.split(joint)
    lines = [first]
    for part in rest:
        if text_width(lines[-1] + joint + part) <= ems:
            lines[-1] += joint + part
        else:
            lines.append(part)
    return lines


def spread(wanted: Sequence[int], gap: int, low: int, high: int) -> list[int]:
    """Move labels apart so that they do not overlap.

    The positions returned are near the `wanted` ones and in the same order, at least `gap` apart, and between `low` and
    `high`. Labels that collide are merged into a group, which is centred on what its members wanted.
    """
    order = sorted(range(len(wanted)), key=wanted.__getitem__)

    def start_of(group: Sequence[int]) -> int:
        centred = round(sum(wanted[each] - at * gap for at, each in enumerate(group)) / len(group))
        return max(low, min(centred, high - (len(group) - 1) * gap))

    groups: list[list[int]] = []
    for each in order:
        groups.append([each])
        while len(groups) > 1 and start_of(groups[-2]) + len(groups[-2]) * gap > start_of(groups[-1]):
            groups[-2:] = [groups[-2] + groups[-1]]
    placed = {each: start_of(group) + at * gap for group in groups for at, each in enumerate(group)}
    return [placed[each] for each in range(len(wanted))]
