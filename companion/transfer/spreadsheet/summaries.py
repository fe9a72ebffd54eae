"""Rows and tables that sum up others, and would count twice if they were taken for rounds or games."""

from collections import Counter
from collections.abc import Mapping, Sequence

from companion.store.circles.players import name_key
from companion.transfer.spreadsheet.cell_words import Label, bare, label_of
from companion.transfer.spreadsheet.layout import Layout
from companion.transfer.spreadsheet.paper import Paper

_TITLES = {
    "classifica", "riepilogo", "riassunto", "statistiche", "medie", "standings", "summary", "statistics", "stats",
    "leaderboard", "ranking", "rankings", "overview",
}  # fmt: skip


def names_a_summary(title: str) -> bool:
    return not _TITLES.isdisjoint(bare(title).split())


def is_called_a_summary(layout: Layout) -> bool:
    """By its tab or title, or by figures such as games won."""
    block = layout.block
    titles = [block.tab, *(cell for row in layout.titles for cell in row.filled)]
    tallied = block.turned and any(label_of(row[0]) is Label.TALLY for row in block.rows)
    return tallied or any(map(names_a_summary, titles))


def sums_of_the_others(papers: Mapping[int, Paper]) -> list[int]:
    """The numbers of the games with one row, which has each player's points in all the games with more."""
    played = [paper for paper in papers.values() if len(paper.rounds) > 1]
    single = {number: paper for number, paper in papers.items() if len(paper.rounds) == 1}
    if len(papers) < 3 or not single:
        return []
    of_played, of_all = _points(played), _points([*papers.values()])
    return [
        number
        for number, paper in single.items()
        if (own := _points([paper])) and (own == of_played or own + own == of_all)
    ]


def _points(papers: Sequence[Paper]) -> Counter[str]:
    points = Counter[str]()
    for paper in papers:
        for name, scores in zip(paper.names, zip(*(each.points for each in paper.rounds), strict=True), strict=False):
            points[name_key(name)] += sum(filter(None, scores))
    return +points
