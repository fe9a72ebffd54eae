"""Counts how many ordinary sentences with cards get the right verdict, none, or a wrong one.

python -m benchmarks.sentences [BATCH ...]
python -m benchmarks.sentences generated
"""

import os
import sys
import tempfile
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from pathlib import Path

from flask import Flask

from benchmarks.tables import heading, row
from companion.settings import Settings
from companion.web import create_app
from tests.rulebook import generated
from tests.support.sentences import BATCHES, batch, headline


@cache
def _app(folder: str) -> Flask:
    return create_app(Settings(Path(folder) / str(os.getpid()), rate_limit=False))


def _tally(folder: str, task: tuple[object, ...]) -> tuple[Counter[str], list[str]]:
    """Try the cases for one sequence of numbers, or for one filler in one sentence. Also list the wrong ones."""
    app, tally, wrong = _app(folder), Counter[str](), []
    with app.test_request_context():
        cases = list(generated.about_numbers(task) if isinstance(task[0], int) else generated.with_filler(*task))
    for language, text, allowed in cases:
        got = headline(app, text, language)
        tally["none" if not got else "right" if got in allowed else "wrong"] += 1
        wrong += [f"{text} -> {got}"] if got and got not in allowed else []
    return tally, wrong


def every_generated_sentence() -> None:
    fillers = [
        (language, text, right, filler)
        for game, language, text, right in generated.CORRECT
        for filler in generated.fillers(game, language)
    ]
    tasks = {"every sequence of up to four numbers": generated.number_sequences(4), "filler at every place": fillers}
    heading("Sentences", "Right verdict", "No verdict", "Wrong verdict")
    with tempfile.TemporaryDirectory() as folder, ProcessPoolExecutor() as pool:
        for kind, some in tasks.items():
            results = list(pool.map(partial(_tally, folder), some, chunksize=50))
            tally = sum((each for each, _wrong in results), Counter[str]())
            row(f"{tally.total()} with {kind}", tally["right"], tally["none"], tally["wrong"])
            print(*(text for _each, wrong in results for text in wrong), sep="\n", file=sys.stderr)


def batches(names: list[str]) -> None:
    with tempfile.TemporaryDirectory() as folder:
        app = create_app(Settings(Path(folder)))
        heading("Sentences", "Right verdict", "No verdict", "Wrong verdict")
        misses = []
        for name in names:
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
    if sys.argv[1:] == ["generated"]:
        every_generated_sentence()
    else:
        batches(sys.argv[1:] or BATCHES)
