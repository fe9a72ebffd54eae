"""Add up a game's rounds into statistics by category, such as scope made or rounds closed."""

from collections import defaultdict

from companion.rules.sheet.entries import Points
from companion.rules.sheet.sheet import Sheet
from companion.rules.table import SideId


def tallies(sheet: Sheet) -> dict[SideId, dict[str, list[int]]]:
    """Return, for each side and category, the sum and the number of rounds that it covers.

    Rounds of points alone are left out, because they say nothing about the categories.
    """
    sums: dict[SideId, dict[str, list[int]]] = {side: defaultdict(lambda: [0, 0]) for side in sheet.side_ids}
    for played in sheet.counted_rounds:
        if isinstance(played.entry, Points):
            continue
        for side, category, amount in sheet.game.tally(played.entry, played.score, played.present, played.rules):
            sums[side][category][0] += amount
            sums[side][category][1] += 1
    return {side: dict(categories) for side, categories in sums.items()}
