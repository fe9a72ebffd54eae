"""How often the rulebook's search puts the right rule first, and how long it takes: `python -m benchmarks.search`."""

from collections.abc import Iterator
from pathlib import Path
from statistics import median
from time import process_time

from companion.rulebook.search.index import Hit, SearchIndex, search
from companion.rulebook.search.phrasings import UNCOVERED, ways_of_asking
from companion.rulebook.search.plain_words import split_words

LISTS = Path(__file__).parent.parent / "tests" / "rulebook"
FOLDS = 5


def labelled(name: str) -> Iterator[tuple[str, list[str]]]:
    """Each question of a list with the rules that answer it, which may be none."""
    for line in (LISTS / name).read_text("utf-8").splitlines():
        if not line.startswith("#"):
            question, rules = line.split(" | ")
            yield question, [] if rules == "none" else rules.split(", ")


def names(hits: list[Hit]) -> list[str]:
    return [f"{hit.game} {hit.rule.id}" for hit in hits]


def measure(name: str) -> None:
    taught = {tuple(split_words(each.text)) for each in ways_of_asking()}
    questions = list(labelled(name))
    first, unseen, from_its_book, shown, silent, times = [], [], 0, 0, [], []
    for question, rules in questions:
        started = process_time()
        found = names(search(question))
        times.append(process_time() - started)
        right = bool(found) and found[0] in rules if rules else not found
        if not right:
            print(f"  {question!r} wanted {rules}, got {found}")
        if not rules:
            silent.append(right)
            continue
        first.append(right)
        unseen += [] if tuple(split_words(question)) in taught else [right]
        shown += any(rule in found for rule in rules)
        from_its_book += any(rule in rules for rule in names(search(question, rules[0].split()[0]))[:1])
    print(
        f"{name}: {sum(first)}/{len(first)} first ({sum(unseen)}/{len(unseen)} of those that are no phrasing), "
        f"{from_its_book} from its game's book, {shown} shown; no rule for {sum(silent)}/{len(silent)} uncovered; "
        f"median {median(times) * 1000:.1f} ms"
    )


def cross_validate() -> None:
    """Hard by design: a rule's phrasings were written to differ, and some hold its only use of a word."""
    phrasings, right = ways_of_asking(), []
    for fold in range(FOLDS):
        index = SearchIndex([each for number, each in enumerate(phrasings) if number % FOLDS != fold])
        held_back = [each for each in phrasings[fold::FOLDS] if each.topic != UNCOVERED]
        right += [names(index.search(text, topic[0]))[:1] == [" ".join(topic)] for topic, _, text in held_back]
    print(f"Phrasings, each fifth held back in turn and asked from its game's book: {sum(right)}/{len(right)} first")


if __name__ == "__main__":
    began = process_time()
    search("")
    print(f"The first search reads the books and builds the index: {process_time() - began:.2f} s of CPU")
    for each in ("questions.txt", "development.txt", "untuned.txt", "untuned_faq.txt"):
        measure(each)
    cross_validate()
