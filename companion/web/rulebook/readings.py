"""Puts a sentence to the referee, for a verdict that comes only if every word is known and all readings agree."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from companion.rulebook.sentences.grammar import Sentence, grammar_of
from companion.rulebook.sentences.interpreter import Fit, Interpretation
from companion.rulebook.sentences.parse import Parse
from companion.rulebook.sentences.slips import corrected, corrections
from companion.rulebook.sentences.suits import bare_ranks
from companion.rulebook.typed.cards import Group, Groups
from companion.rules.cards import Rank
from companion.rules.house import HouseRules
from companion.web.referee.contract import referee_of, screen_of
from companion.web.referee.dispute import Dispute
from companion.web.rulebook.contract import BoxParts, box_parts
from companion.web.rulebook.rulings import BoxRuling
from companion.web.rulebook.suits import SuitEffect, effect_of_suits, rule_by_rank
from companion.web.shared.languages import _


@dataclass(frozen=True)
class BoxReading:
    """One way to understand a sentence, with its ruling, as the search box shows them."""

    dispute: Dispute
    #: The cards to draw. They are bare ranks where the suits are unknown or make no difference.
    zones: Groups
    #: The sentences that say what the ruling takes for granted.
    assumed: tuple[str, ...]
    #: The ruling, or None if there can be none until the ranks in `lacks_suits` are given their suits.
    ruling: BoxRuling | None
    lacks_suits: Sequence[Rank] = ()
    #: The reading is dropped if there is any other that is not a second choice.
    second_choice: bool = False

    @property
    def possible(self) -> bool:
        """Whether a table could hold these cards."""
        return self.ruling is None or self.ruling.asked is not None

    @property
    def rows(self) -> list[tuple[str, Group]]:
        """Each group of cards, after the label of its zone."""
        words = screen_of(self.dispute).zones
        return [
            (_(words[zone].label, number=number) if zone in words else "", group)
            for zone, groups in self.zones.items()
            for number, group in enumerate(groups, 1)
        ]

    @property
    def conditions(self) -> list[str]:
        """The labels of the switches that are on."""
        on = self.dispute.switches_on
        return [_(words.label) for switch, words in referee_of(self.dispute).switches.items() if switch in on]


@dataclass(frozen=True)
class Understanding:
    """All that the games' grammars make of a sentence."""

    #: The readings that lead to different verdicts, the likeliest first.
    readings: Sequence[BoxReading]
    #: The words that were not understood, by the grammar that understood most.
    unknown: tuple[str, ...]
    #: Whether the text has any words of a grammar, and so is more than a list of cards.
    in_words: bool

    @property
    def settled(self) -> bool:
        """Whether the sentence is clear enough to get a verdict."""
        return len(self.readings) == 1 and not self.unknown


def understand(text: str, tables: Mapping[str, HouseRules], language: str) -> Understanding:
    """Read a sentence for each game in `tables`, under the house rules given there.

    Mistyped words are mended only if that settles the sentence, and the reading then says what was mended.
    """
    sentences = {game: grammar_of(game).read(text, language) for game in tables}
    as_typed = _understand(sentences, tables)
    known_to_none = [word for word in as_typed.unknown if all(word in each.unknown for each in sentences.values())]
    words_meant = corrections(known_to_none, [grammar_of(game) for game in tables])
    if not words_meant:
        return as_typed
    text = corrected(text, words_meant)
    mended = _understand({game: grammar_of(game).read(text, language) for game in tables}, tables)
    if not mended.settled:
        return as_typed
    notes = [_("Reading “%(typed)s” as “%(meant)s”.", typed=typed, meant=meant) for typed, meant in words_meant.items()]
    return replace(mended, readings=[replace(each, assumed=(*notes, *each.assumed)) for each in mended.readings])


def _understand(sentences: Mapping[str, Sentence], tables: Mapping[str, HouseRules]) -> Understanding:
    """Parse the sentence for the games that know most of its words, and keep the readings of those that fit best."""
    fewest_unknown = min(len(sentence.unknown) for sentence in sentences.values())
    candidates = [game for game, sentence in sentences.items() if len(sentence.unknown) == fewest_unknown]
    parses = {game: grammar_of(game).parse(sentences[game]) for game in candidates}
    readings = {game: found for game in candidates if (found := _readings(game, parses[game], tables[game]))}
    fits = {game: box_parts(game).interpreter.fit(parses[game][0].typed) for game in readings}
    games = [game for game in readings if fits[game] is not Fit.FOREIGN] or list(readings)
    games = [game for game in games if fits[game] is Fit.CERTAIN] or games
    return Understanding(
        _distinct([reading for game in games for reading in readings[game]]),
        sentences[next(iter(readings), candidates[0])].unknown,
        any(sentence.in_words for sentence in sentences.values()),
    )


def _distinct(readings: Sequence[BoxReading]) -> list[BoxReading]:
    """One reading for each different verdict. Impossible readings and second choices count only if no other does."""
    possible = [reading for reading in readings if reading.possible]
    by_gist: dict[object, BoxReading] = {}
    for reading in [each for each in possible if not each.second_choice] or possible or readings[:1]:
        by_gist.setdefault(_gist(reading), reading)
    return list(by_gist.values())


def _gist(reading: BoxReading) -> object:
    """What two readings share if they agree. Two refusals under one rule agree, whichever cards they blame."""
    if not reading.ruling:
        return reading.dispute.question.name
    verdict = reading.ruling.verdict
    return reading.dispute.question.name, verdict.headline, verdict.sentences if verdict.tone != "no" else verdict.rule


def _readings(game: str, parses: Sequence[Parse], rules: HouseRules) -> list[BoxReading]:
    """Rule on each meaning that one game finds in the parses."""
    box = box_parts(game)
    readings = (_reading(box, each, rules) for each in box.interpreter.interpret(parses, rules))
    return [reading for reading in readings if reading]


def _reading(box: BoxParts, interpretation: Interpretation, rules: HouseRules) -> BoxReading | None:
    """Rule on one meaning, supplying the suits that were left out. None if those suits contradict the sentence."""
    meaning = interpretation.meaning
    bare, zones = bare_ranks(meaning), box.interpreter.with_likely_suits(meaning)
    dispute = Dispute(meaning.question, rules, zones or {}, meaning.switches)
    needs_suits = BoxReading(dispute, meaning.zones, (), None, bare, meaning.second_choice)
    if zones is None:
        return needs_suits
    if not interpretation.allows(zones):
        return None
    ruled = box.rule_on_sentence(dispute, meaning)
    assumed = tuple(_(box.assumptions[each]) for each in meaning.assumed)
    reading = BoxReading(dispute, zones, assumed, ruled, second_choice=meaning.second_choice)
    if not bare or not reading.possible:
        return reading
    effect = effect_of_suits(meaning, dispute)
    if effect is SuitEffect.DECISIVE:
        return needs_suits
    if effect is SuitEffect.NONE and ruled.verdict.refusal not in box.interpreter.refusals_about_suits:
        note = _("The suits that you left out make no difference.")
        return replace(reading, zones=meaning.zones, assumed=(note, *assumed), ruling=rule_by_rank(meaning, dispute))
    note = _("Assuming the suits drawn here. If yours differ, type them.")
    return replace(reading, assumed=(note, *assumed))
