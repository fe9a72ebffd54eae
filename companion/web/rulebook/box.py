"""Answers the rulebook's search box: with rules for a question, and with the referee's verdict for cards."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from companion.rulebook.at_table import BookAtTable
from companion.rulebook.book import find_rule
from companion.rulebook.search.index import Hit, search
from companion.rulebook.sentences.grammar import grammar_of
from companion.rulebook.typed.cards import TypedCards, read_typed
from companion.rules.house import HouseRules
from companion.rules.problems import Impossible
from companion.web.referee.contract import referees
from companion.web.referee.dispute import Cards
from companion.web.rulebook.contract import box_parts
from companion.web.rulebook.readings import BoxReading, Understanding, understand
from companion.web.rulebook.rulings import BoxRuling
from companion.web.rulebook.words import cannot_read, left_out, not_understood, suits_missing
from companion.web.shared.games.parts import deck_for
from companion.web.shared.languages import _
from companion.web.shared.preferences import language
from companion.web.shared.wording.problems import explain

#: How many readings of an unclear sentence are offered. With more, the player is quicker to tap the cards.
MOST_OFFERED = 6
#: A text with no verdict is told why if it names a card with its suit, or this many cards. With fewer it is likelier to
#: be a question for the book, such as "ace after king".
CARDS_IN_A_DISPUTE = 3


@dataclass(frozen=True)
class BoxAnswer:
    """Everything that the search box shows for one text."""

    text: str
    #: The rules that were found, best first.
    hits: Sequence[Hit] = ()
    #: Why the text was not read at all.
    refusal: str = ""
    #: The cards, if the text was read as cards or as a sentence about cards, and the game that they were read for.
    typed: TypedCards | None = None
    game: str = ""
    #: Why the cards get no verdict yet.
    lacking: str = ""
    rulings: Sequence[BoxRuling] = ()
    #: How a sentence was read: the one reading that was ruled on, or the readings that are only offered.
    readings: Sequence[BoxReading] = ()
    #: The text names cards, so the rule that was found must not be taken for a verdict on them.
    names_cards: bool = False
    #: The number of the offered reading that the player chose, counting from 1, or else 0.
    chosen: int = 0

    @property
    def culprits(self) -> Cards:
        return self.rulings[0].verdict.culprits if self.rulings else ()

    @property
    def offers_readings(self) -> bool:
        """Whether the player is to choose a reading before there is a verdict."""
        return not self.rulings and not self.chosen and any(reading.ruling for reading in self.readings)

    @property
    def in_short(self) -> str:
        """The answer in one line, for a screen reader, which should not read out the whole answer at each key."""
        if self.refusal or self.lacking:
            return self.refusal or self.lacking
        if self.rulings:
            return self.rulings[0].verdict.headline
        if self.hits:
            first = self.hits[0].rule
            return _("Rule %(number)s: %(title)s", number=first.number, title=first.title.say(language()))
        return _("No rule found.") if self.text.strip() and not self.typed else ""


def answer_box(text: str, books: Mapping[str, BookAtTable], open_book: str | None, chosen: int = 0) -> BoxAnswer:
    """Answer a text as a sentence about cards, as a list of cards or as a question, whichever fits first.

    `books` gives each game's house rules and the page's language. `open_book` is the game whose book is open, if any.
    `chosen` is the number of a reading that was offered for this text.
    """
    if not text.strip():
        return BoxAnswer(text)
    try:
        typed = read_typed(text, next(iter(books.values())).language)
    except Impossible as problem:
        return BoxAnswer(text, refusal=explain(problem))
    game = open_book or max(referees(), key=lambda each: box_parts(each).interpreter.fit(typed))
    rules = books[game].rules
    typed = box_parts(game).interpreter.cards_meant(typed, rules)
    answer = BoxAnswer(text, typed=typed, game=game, chosen=chosen)
    bare = typed.bare_ranks
    plain_list = (
        not typed.unread and not typed.has_rival and not (bare and (typed.times_counted or len(typed.groups) > 1))
    )
    if typed.cards and not plain_list and (on_sentence := _answer_sentence(answer, typed, books, open_book)):
        return on_sentence
    # With no book open, "jack 8" is likelier to ask what a jack is worth than to be a hand.
    two_ranks = not open_book and len(bare) == len(typed.cards) == 2
    if not typed.is_cards or two_ranks:
        return _as_a_question(text, typed, open_book)
    # One card alone, or bare ranks such as "king ace two", may as well be a search for a rule.
    wants_rules = typed.unread or len(typed.cards) in (1, len(bare))
    hits = search(text, open_book) if wants_rules and not typed.lettered else ()
    return replace(_answer_cards(answer, typed, rules), hits=hits)


def _answer_sentence(
    answer: BoxAnswer, typed: TypedCards, books: Mapping[str, BookAtTable], open_book: str | None
) -> BoxAnswer | None:
    """Fill in the answer to a sentence. Returns None if the text is rather a list of cards with a slip in it."""
    tables = {game: books[game].rules for game in ([open_book] if open_book else referees())}
    understood = understand(answer.text, tables, books[answer.game].language)
    if understood.unknown or not understood.readings:
        if not understood.in_words and not typed.has_rival:
            return None
        if not _is_a_dispute(answer.text, typed, answer.game):
            return _as_a_question(answer.text, typed, open_book)
    # Without a "no" or an "after", the sentence would ask another question.
    reversing = grammar_of(answer.game).hints["weighty"]
    is_reversed = any(reversing.fullmatch(word.lower()) for word in understood.unknown)
    if is_reversed or not 0 < len(understood.readings) <= MOST_OFFERED:
        return BoxAnswer(answer.text, search(answer.text, open_book), lacking=not_understood(understood.unknown))
    return _answer_readings(answer, understood)


def _is_a_dispute(text: str, typed: TypedCards, game: str) -> bool:
    """Whether a text puts cards before the referee, and does not only ask the book about some."""
    asks_for_a_value = grammar_of(game).hints["about_a_value"].search(text.lower())
    counts_melds = any(" " in words for words in typed.unread)
    return (
        counts_melds
        or typed.suited_count > len(typed.named)
        or (len(typed.cards) >= CARDS_IN_A_DISPUTE and not asks_for_a_value)
    )


def _as_a_question(text: str, typed: TypedCards, open_book: str | None) -> BoxAnswer:
    return BoxAnswer(text, search(text, open_book), names_cards=len(typed.cards) > 1)


def _answer_readings(answer: BoxAnswer, understood: Understanding) -> BoxAnswer:
    """Give the verdict on the only reading, or on the one that was chosen. Otherwise offer them all."""
    readings = understood.readings
    chosen = answer.chosen if not understood.settled and 0 < answer.chosen <= len(readings) else 0
    first = readings[max(chosen - 1, 0)]
    answer = replace(answer, game=first.dispute.game, chosen=chosen, hits=_rules_for(answer.text, first))
    if not understood.settled and not chosen:
        several = _("No verdict yet, because this can be read in more than one way.")
        return replace(
            answer, readings=readings, lacking=not_understood(understood.unknown) if understood.unknown else several
        )
    if understood.unknown:
        first = replace(first, assumed=(left_out(understood.unknown), *first.assumed))
    if not first.ruling:
        return replace(
            answer, readings=[first], lacking=suits_missing(first.lacks_suits, deck_for(first.dispute.rules))
        )
    return replace(answer, readings=[first], rulings=[first.ruling])


def _rules_for(text: str, reading: BoxReading) -> list[Hit]:
    """The rule that the reading's verdict cites, and then the rules of that game that the text finds."""
    game, cited = reading.dispute.game, reading.ruling and reading.ruling.verdict.rule
    hits = [hit for hit in search(text, game) if hit.game == game and hit.rule.id != cited]
    return [Hit(game, find_rule(game, cited)), *hits] if cited else hits


def _answer_cards(answer: BoxAnswer, typed: TypedCards, rules: HouseRules) -> BoxAnswer:
    """Fill in the rulings on a list of cards, or what the list still lacks."""
    box, bare = box_parts(answer.game), typed.bare_ranks
    if typed.unread:
        return replace(answer, lacking=cannot_read(typed.unread))
    if bare and not typed.suited_count and len(typed.groups) == 1 and box.without_suits:
        return replace(answer, rulings=[box.without_suits(typed.cards, rules)])
    if bare:
        return replace(answer, lacking=suits_missing(bare, deck_for(rules)))
    if len(typed.cards) == 1:
        return answer
    return replace(answer, rulings=box.rulings(typed, rules))
