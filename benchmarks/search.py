"""Counts how often the rulebook's search puts the right rule first: `python -m benchmarks.search [--misses]`."""

import sys
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from time import process_time

from benchmarks.tables import heading, row
from companion.rulebook.search.index import Hit, SearchIndex, search
from companion.rulebook.search.phrasings import UNCOVERED, ways_of_asking

LISTS = Path(__file__).parent.parent / "tests" / "rulebook"
FOLDS = 5
TITLES = {
    "untuned.txt": "Not tuned on: table talk, with typos and no accents",
    "untuned_faq.txt": "Not tuned on: in the style of public FAQs",
    "development.txt": "Tuned on",
    "questions.txt": "Tuned on, and each held by a test",
}


def labelled(name: str) -> Iterator[tuple[str, list[str]]]:
    """Yield each question of a list with the rules that answer it, which may be none."""
    for line in (LISTS / name).read_text("utf-8").splitlines():
        if not line.startswith("#"):
            question, rules = line.split(" | ")
            yield question, [] if rules == "none" else rules.split(", ")


def names(hits: list[Hit]) -> list[str]:
    return [f"{hit.game} {hit.rule.id}" for hit in hits]


def measure(name: str, times: list[float]) -> None:
    """Ask every question of a list, print the list's row, and add each search's seconds to `times`."""
    first, shown, silent = [], 0, []
    for question, rules in labelled(name):
        started = process_time()
        found = names(search(question))
        times.append(process_time() - started)
        right = bool(found) and found[0] in rules if rules else not found
        if not right and "--misses" in sys.argv:
            print(f"  {question!r} wanted {rules}, got {found}")
        (first if rules else silent).append(right)
        shown += any(rule in found for rule in rules)
    uncovered = f"{sum(silent)} of {len(silent)}" if silent else ""
    row(f"{TITLES[name]} (`{name}`)", f"{sum(first)} of {len(first)}", shown, uncovered)


def cross_validate() -> None:
    """Ask each phrasing, from its game's book, of an index that was built without it.

    This is hard by design: a rule's phrasings were written to differ, and some hold its only use of a word.
    """
    phrasings, right = ways_of_asking(), []
    for fold in range(FOLDS):
        index = SearchIndex([each for number, each in enumerate(phrasings) if number % FOLDS != fold])
        held_back = [each for each in phrasings[fold::FOLDS] if each.topic != UNCOVERED]
        right += [names(index.search(text, topic[0]))[:1] == [" ".join(topic)] for topic, _, text in held_back]
    print(f"\nWith each fifth held back in turn, {sum(right) / len(right):.0%} of phrasings bring their rule first.")


if __name__ == "__main__":
    began, seconds = process_time(), list[float]()
    search("")
    indexing = process_time() - began
    heading("Questions", "Right rule first", "Among those shown", "No rule for a question that no book covers")
    for each in TITLES:
        measure(each, seconds)
    cross_validate()
    print(f"Building the index takes {indexing:.1f} s of CPU, and a search {1000 * median(seconds):.0f} ms.")
