"""What the search box answers: rules for a question, the referee's verdict for cards."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from companion.rulebook.at_table import BookAtTable
from companion.rulebook.book import find_rule
from companion.rulebook.search.index import Hit, search
from companion.rulebook.typed.cards import TypedCards, read_typed
from companion.rules.cards import JOKER, Rank
from companion.rules.house import HouseRules
from companion.rules.problems import Impossible
from companion.web.referee.contract import referees
from companion.web.referee.dispute import Cards
from companion.web.rulebook.contract import box_parts
from companion.web.rulebook.readings import BoxReading, hear
from companion.web.rulebook.rulings import BoxRuling
from companion.web.rulebook.words import cannot_read, not_understood, suits_missing
from companion.web.shared.games.parts import deck_for
from companion.web.shared.languages import _
from companion.web.shared.preferences import language
from companion.web.shared.wording.problems import explain

MOST_OFFERED = 3


@dataclass(frozen=True)
class BoxAnswer:
    text: str
    hits: Sequence[Hit] = ()
    refusal: str = ""
    #: Set if the text was cards, with the game that they were read for.
    typed: TypedCards | None = None
    game: str = ""
    #: Why the cards get no verdict yet.
    lacking: str = ""
    rulings: Sequence[BoxRuling] = ()
    #: How a sentence was read: the one way that was ruled on, or those that are only offered.
    readings: Sequence[BoxReading] = ()
    #: The referee's screen for the cards of a sentence that was not read.
    offer: BoxRuling | None = None

    @property
    def culprits(self) -> Cards:
        return self.rulings[0].verdict.culprits if self.rulings else ()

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


def answer_box(text: str, books: Mapping[str, BookAtTable], open_book: str | None) -> BoxAnswer:
    """`open_book` is the game whose book is open, if any."""
    if not text.strip():
        return BoxAnswer(text)
    try:
        typed = read_typed(text, language())
    except Impossible as problem:
        return BoxAnswer(text, refusal=explain(problem))
    game = open_book or max(referees(), key=lambda each: box_parts(each).interpreter.fit(typed))
    rules = books[game].rules
    typed = box_parts(game).interpreter.cards_meant(typed, rules)
    answer = BoxAnswer(text, typed=typed, game=game)
    bare = len(typed.cards) - sum(map(len, typed.suited_groups))
    plain_list = not typed.unread and not (bare and (typed.times_counted or len(typed.groups) > 1))
    if typed.cards and not plain_list:
        tables = {each: books[each].rules for each in ([open_book] if open_book else referees())}
        if heard := _on_sentence(answer, typed, tables, open_book):
            return heard
    # With no book open, "jack 8" is likelier to ask what a jack is worth than to be a hand.
    two_ranks = not open_book and bare == len(typed.cards) == 2 and JOKER not in typed.cards
    if not typed.is_cards or two_ranks:
        return BoxAnswer(text, search(text, open_book))
    # One card alone, or bare ranks such as "king ace two", may as well be a search for a rule.
    wants_rules = typed.unread or len(typed.cards) == 1 or all(isinstance(card, Rank) for card in typed.cards)
    hits = search(text, open_book) if wants_rules and not typed.lettered else ()
    return replace(_on_cards(answer, typed, rules), hits=hits)


def _on_sentence(
    answer: BoxAnswer, typed: TypedCards, tables: Mapping[str, HouseRules], open_book: str | None
) -> BoxAnswer | None:
    """None if the text is better taken as a list of cards with a slip in it."""
    heard = hear(answer.text, tables)
    if not heard.in_words and (heard.unknown or not heard.readings):
        return None
    # A question that only mentions some ranks is one for the book.
    if not heard.settled and (heard.unknown or not heard.readings) and typed.suited_count < 2 and len(typed.cards) < 5:
        return BoxAnswer(answer.text, search(answer.text, open_book))
    if not heard.readings:
        return _unheard(answer, typed, tables[answer.game], heard.unknown, open_book)
    first = heard.readings[0]
    answer = replace(answer, game=first.dispute.game, readings=heard.readings[:MOST_OFFERED])
    answer = replace(answer, hits=_rules_for(answer.text, first))
    if heard.unknown:
        return replace(answer, lacking=not_understood(heard.unknown))
    if not heard.settled:
        return replace(answer, lacking=_("No verdict, because this can be read in more than one way."))
    if not first.ruling:
        return replace(answer, lacking=suits_missing(first.lacks_suits, deck_for(first.dispute.rules)))
    return replace(answer, rulings=[first.ruling])


def _unheard(
    answer: BoxAnswer, typed: TypedCards, rules: HouseRules, unknown: Sequence[str], open_book: str | None
) -> BoxAnswer:
    hits = search(answer.text, open_book)
    if any(isinstance(card, Rank) for card in typed.cards):
        return replace(answer, hits=hits, lacking=not_understood(unknown))
    offer = box_parts(answer.game).rulings(typed.suited_groups, rules)[0]
    return replace(answer, hits=hits, lacking=not_understood(unknown), offer=offer)


def _rules_for(text: str, reading: BoxReading) -> list[Hit]:
    """The rule that the reading rests on, and then those that the words find."""
    game, cited = reading.dispute.game, reading.ruling and reading.ruling.verdict.rule
    hits = [hit for hit in search(text, game) if hit.game == game and hit.rule.id != cited]
    return [Hit(game, find_rule(game, cited)), *hits] if cited else hits


def _on_cards(answer: BoxAnswer, typed: TypedCards, rules: HouseRules) -> BoxAnswer:
    box = box_parts(answer.game)
    bare = [card for card in typed.cards if isinstance(card, Rank)]
    if typed.unread:
        return replace(answer, lacking=cannot_read(typed.unread))
    if bare and not typed.suited_count and len(typed.groups) == 1 and box.without_suits:
        return replace(answer, rulings=[box.without_suits(typed.cards, rules)])
    if bare:
        return replace(answer, lacking=suits_missing(bare, deck_for(rules)))
    if len(typed.cards) == 1:
        return answer
    rulings = box.rulings(typed.suited_groups, rules)
    # A card that frees a joker need not also be told that it extends nothing.
    allowed = [each for each in rulings if each.verdict.tone != "no"]
    return replace(answer, rulings=allowed or rulings[:1])
