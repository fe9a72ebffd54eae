"""Reads photos through the app's own reader in Chromium, and compares the cards with their labels.

Run: python -m benchmarks.camera FOLDER [--slowdown N]

FOLDER holds the photos and `labels.json`, such as
{"one.jpg": {"group": "fans", "cards": ["Qh", "10s", "JK"], "ranks_only": false}}.

No game's limits apply. A card is wrong if the label lacks it, and a photo is `unflagged` if it has a wrong card that
was not marked as doubtful. It is `silent` if cards were missed and nothing at all was marked. The time runs from the
photo's bytes to its cards, with the reader loaded. The last line is JSON.
"""

import argparse
import json
import tempfile
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median

from benchmarks.phone import slowed
from companion.camera.cards import Sighting
from companion.settings import Settings
from companion.web import create_app
from tests.support.browser import chromium, serving
from tests.support.card_reader import OPEN, addresses, hand_over, sighting_in

COUNTS = ("photos", "exact", "cards", "missed", "extra", "unflagged", "silent", "doubtful")


def compared(sighting: Sighting, label: dict) -> tuple[Counter, str]:
    """Count one photo, and say what was missed and what was extra."""

    def name(card: object) -> str:
        return str(card).rstrip("dhsc") if label.get("ranks_only") else str(card)

    wanted, got = Counter(label["cards"]), Counter(name(seen.card) for seen in sighting.cards)
    doubtful = Counter(name(seen.card) for seen in sighting.cards if seen.doubtful)
    missed, extra = wanted - got, got - wanted
    counts = Counter(photos=1, exact=got == wanted, cards=wanted.total(), missed=missed.total(), extra=extra.total())
    warned = doubtful or sighting.half_hidden or not got
    counts.update(unflagged=bool(extra - doubtful), silent=bool(missed and not warned), doubtful=doubtful.total())
    extras = [f"{card}{'?' * (card not in extra - doubtful)}" for card in extra.elements()]
    return counts, f"missed [{' '.join(missed.elements())}], extra [{' '.join(extras)}]"


@contextmanager
def page_with_reader() -> Iterator:
    with tempfile.TemporaryDirectory() as folder:
        app = create_app(Settings(Path(folder)))
        with serving(app) as port, chromium() as browser:
            page = browser.new_page()
            page.goto(f"http://127.0.0.1:{port}/")
            page.evaluate(OPEN, addresses(app))
            page.evaluate("reader.ready")
            yield page


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--slowdown", type=int, default=1, help="as in benchmarks.phone")
    options = parser.parse_args()
    groups, seconds = defaultdict(Counter), []
    with page_with_reader() as page:
        for name, label in json.loads((options.folder / "labels.json").read_bytes()).items():
            hand_over(page, options.folder / name)
            with slowed(page, options.slowdown):
                start = time.perf_counter()
                sighting = sighting_in(page)
                seconds.append(time.perf_counter() - start)
            counts, faults = compared(sighting, label)
            groups[label.get("group", "")].update(counts)
            if not counts["exact"]:
                print(f"{name}: {faults}")
    for group, counts in groups.items():
        print(f"{group}:", ", ".join(f"{counts[key]:d} {key}" for key in COUNTS))
    times = {"median_seconds": round(median(seconds), 2), "worst_seconds": round(max(seconds), 2)}
    print(json.dumps({key: sum(counts[key] for counts in groups.values()) for key in COUNTS} | times))


if __name__ == "__main__":
    main()
