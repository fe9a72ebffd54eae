"""Counts how many ordinary sentences with cards get the right verdict, none, or a wrong one.

python -m benchmarks.sentences [BATCH ...]
"""

import sys
import tempfile
from collections import Counter
from pathlib import Path

from benchmarks.tables import heading, row
from companion.settings import Settings
from companion.web import create_app
from tests.support.sentences import BATCHES, batch, headline


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        app = create_app(Settings(Path(folder)))
        heading("Sentences", "Right verdict", "No verdict", "Wrong verdict")
        misses = []
        for name in sys.argv[1:] or BATCHES:
            rulable, guesses = Counter[str](), Counter[str]()
            for language, text, right in batch(name):
                got = headline(app, text, language)
                (rulable if right else guesses)["none" if not got else "right" if got == right else "wrong"] += 1
                if got != right:
                    misses.append(f"Batch {name}: {text} -> {got or 'no verdict'}")
            for kind, tally in (("that can be ruled on", rulable), ("where any verdict is a guess", guesses)):
                if tally:
                    row(f"Batch {name}: {tally.total()} {kind}", tally["right"], tally["none"], tally["wrong"])
        print("", *misses, sep="\n")


if __name__ == "__main__":
    main()
