"""What the search box answers: rules for a question, the referee's verdict for cards."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from companion.rules.cards import Rank
from companion.rules.house import HouseRules
from companion.rules.problems import Impossible
from companion.rules.scala40.house import Scala40Rules
from companion.rules.scopa.house import ScopaRules
from companion.web.languages import _
from companion.web.pages.rulebook.rulings import Ruled, count_hand, rule_on
from companion.web.preferences import language
from companion.web.rulebook.meaning import likely_game, questions, suited
from companion.web.rulebook.reading import Reading
from companion.web.rulebook.search import Hit, search
from companion.web.rulebook.typed import Typed, read_typed
from companion.web.wording.cards import deck_for
from companion.web.wording.problems import explain
from companion.web.wording.rulebook import cannot_read, suits_missing


@dataclass(frozen=True)
class Answer:
    text: str
    hits: Sequence[Hit] = ()
    refusal: str = ""
    #: Set if the text was cards, with the game that they were read for.
    typed: Typed | None = None
    game: str = ""
    #: Why the cards get no verdict yet.
    lacking: str = ""
    rulings: Sequence[Ruled] = ()

    @property
    def in_short(self) -> str:
        """For a screen reader, which should not read out the whole answer at each key."""
        if self.refusal or self.lacking:
            return self.refusal or self.lacking
        if self.rulings:
            return self.rulings[0].verdict.headline
        if self.hits:
            first = self.hits[0].rule
            return _("Rule %(number)s: %(title)s", number=first.number, title=first.title.say(language()))
        return _("No rule found.") if self.text.strip() and not self.typed else ""


def answer_box(text: str, books: Mapping[str, Reading], reading: str | None) -> Answer:
    """`reading` is the game whose book is open, if any."""
    if not text.strip():
        return Answer(text)
    try:
        typed = read_typed(text, language())
    except Impossible as problem:
        return Answer(text, refusal=explain(problem))
    if not typed.is_cards:
        return Answer(text, search(text, reading))
    game = reading or likely_game(typed)
    rules = books[game].rules
    if isinstance(rules, ScopaRules):
        typed = read_typed(text, language(), rules)
    answer = _on_cards(Answer(text, typed=typed, game=game), typed, rules)
    # "Settebello" and "king ace two" are cards, but are as likely to be asking for a rule.
    wants_rules = typed.unread or len(typed.cards) == 1 or all(isinstance(card, Rank) for card in typed.cards)
    return replace(answer, hits=search(text, reading) if wants_rules and not typed.lettered else ())


def _on_cards(answer: Answer, typed: Typed, rules: HouseRules) -> Answer:
    bare = [card for card in typed.cards if isinstance(card, Rank)]
    if typed.unread:
        return replace(answer, lacking=cannot_read(typed.unread))
    if bare and not typed.suited and len(typed.groups) == 1 and isinstance(rules, Scala40Rules):
        return replace(answer, rulings=[count_hand(typed.cards, rules)])
    if bare:
        return replace(answer, lacking=suits_missing(bare, deck_for(rules)))
    if len(typed.cards) == 1:
        return answer
    rulings = [rule_on(answer.game, asked, rules) for asked in questions(suited(typed), rules)]
    # A card that frees a joker need not also be told that it extends nothing.
    allowed = [each for each in rulings if each.verdict.tone != "no"]
    return replace(answer, rulings=allowed or rulings[:1])
