"""Turns a refusal into a sentence. Each feature and game registers its sentences with `word_problems`."""

import json
from collections.abc import Callable, Mapping
from enum import StrEnum

from companion.rules.cards import Card, Joker, Rank, Suit
from companion.rules.problems import Impossible
from companion.web.shared.languages import _
from companion.web.shared.wording.cards import FRENCH, Deck, listed, point_title

#: A text marked with `N_`, whose placeholders are the facts and the side's `name`, or a function of the facts.
Sentence = str | Callable[[Mapping[str, object]], str]

SENTENCES: dict[tuple[type, str], Sentence] = {}
#: Quoted input and lists are cut short at these lengths, so that a refusal stays a line or two on a phone.
_LONGEST_QUOTE = 40
_MOST_LISTED = 8


def word_problems(said: Mapping[StrEnum, Sentence]) -> None:
    """Register the sentence for each of these refusal codes."""
    SENTENCES.update({(type(code), code.value): sentence for code, sentence in said.items()})


def explain(problem: Impossible, names: Mapping[str, str] | None = None, deck: Deck = FRENCH) -> str:
    """Put a refusal into words. `names` gives the sides' names by id, and `deck` names any cards."""
    facts: dict[str, object] = {name: _say(name, fact, names, deck) for name, fact in problem.facts.items()}
    facts.setdefault("name", (names or {}).get(problem.side or "") or _("one side"))
    sentence = SENTENCES[type(problem.code), problem.code.value]
    said = sentence(facts) if callable(sentence) else _(sentence) % facts
    # A name is kept as its owner spells it.
    return said if names and said.startswith(str(facts["name"])) else said[:1].upper() + said[1:]


def _say(name: str, fact: object, names: Mapping[str, str] | None, deck: Deck) -> object:
    """Put one fact of a refusal into words, going by its type and its name."""
    match fact:
        case Card() | Joker() | Rank():
            return deck.name(fact)
        case Suit():
            return deck.suit(fact)
        case tuple() if name == "claims":
            return " ".join(explain(claim, names, deck) for claim in fact)
        case tuple() if name == "allowed":
            return listed((json.dumps(each) for each in fact), either=True)
        case tuple():
            words = [str(_say(name, each, names, deck)) for each in fact]
            return listed(words) if len(words) <= _MOST_LISTED else ", ".join([*words[:_MOST_LISTED], "…"])
        case str() if name == "point":
            return point_title(fact)
        case str() if name == "text" and len(fact) > _LONGEST_QUOTE:
            return fact[:_LONGEST_QUOTE] + "…"
    return fact
