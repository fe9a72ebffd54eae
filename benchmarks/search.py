"""How often the rulebook's search puts the right rule first, and how long it takes: `python -m benchmarks.search`."""

from pathlib import Path
from statistics import median
from time import perf_counter

from companion.web.rulebook.search import search

LISTS = Path(__file__).parent.parent / "tests" / "rulebook"


def measure(name: str, *, from_its_book: bool) -> None:
    lines = [line for line in (LISTS / name).read_text("utf-8").splitlines() if not line.startswith("#")]
    first, shown, times = 0, 0, []
    for question, rule in (line.split(" | ") for line in lines):
        started = perf_counter()
        hits = search(question, rule.split()[0] if from_its_book else None)
        times.append(perf_counter() - started)
        found = [f"{hit.game} {hit.rule.id}" for hit in hits]
        first += found[:1] == [rule]
        shown += rule in found
        if found[:1] != [rule]:
            print(f"  {question!r} wanted {rule}, got {found}")
    where = "from its game's book" if from_its_book else "from /rules"
    print(f"{name} {where}: {first}/{len(lines)} first, {shown} shown, median {median(times) * 1000:.1f} ms")


if __name__ == "__main__":
    began = perf_counter()
    search("scopa")
    print(f"The first search builds the index: {perf_counter() - began:.2f} s")
    for each in ("questions.txt", "untuned.txt"):
        measure(each, from_its_book=False)
        measure(each, from_its_book=True)
