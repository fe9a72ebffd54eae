"""Puts a sentence to the referee, for a verdict that comes only if every word is known and all readings agree."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from companion.rulebook.sentences.grammar import Sentence, grammar_of
from companion.rulebook.sentences.interpreter import Fit
from companion.rulebook.sentences.meaning import Meaning
from companion.rulebook.sentences.names import A_PLAYER, names_among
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
        """Each group of cards, after the label of its zone. A zone whose cards were all picked is left out."""
        words, zones = screen_of(self.dispute).zones, self.zones
        emptied = {
            each.picked_from
            for each in self.dispute.question.zones
            if zones.get(each.name) == zones.get(each.picked_from)
        }
        return [
            (_(words[zone].label, number=number), group)
            for zone, groups in zones.items()
            if zone not in emptied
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

    Mistyped words are mended and names are read as players, and each reading says that this was done.
    """
    grammars = {game: grammar_of(game) for game in tables}
    sentences = {game: grammar.read(text, language) for game, grammar in grammars.items()}
    as_typed = _understand(sentences, tables)
    strange = [word for word in as_typed.unknown if all(word in each.unknown for each in sentences.values())]
    slips = corrections(strange, list(grammars.values()))
    names = names_among([word for word in strange if word not in slips], text, next(iter(grammars.values())))
    if not slips and not names:
        return as_typed
    text = corrected(text, slips | dict.fromkeys(names, A_PLAYER))
    mended = _understand({game: grammar.read(text, language) for game, grammar in grammars.items()}, tables)
    notes = [_("Reading “%(typed)s” as “%(meant)s”.", typed=typed, meant=meant) for typed, meant in slips.items()]
    notes += [_("Reading “%(typed)s” as a player.", typed=name) for name in names]
    return replace(mended, readings=[replace(each, assumed=(*notes, *each.assumed)) for each in mended.readings])


def _understand(sentences: Mapping[str, Sentence], tables: Mapping[str, HouseRules]) -> Understanding:
    """Parse the sentence for the games that know most of its words, and keep the readings of those that fit best."""
    fewest_unknown = min(len(sentence.unknown) for sentence in sentences.values())
    candidates = [game for game, sentence in sentences.items() if len(sentence.unknown) == fewest_unknown]
    parses = {game: grammar_of(game).parse(sentences[game]) for game in candidates}
    readings = {game: found for game in candidates if (found := _readings(game, parses[game], tables[game]))}
    others = {game: sentence for game, sentence in sentences.items() if game not in candidates}
    only_second_choices = readings and all(each.second_choice for found in readings.values() for each in found)
    if others and only_second_choices and (likelier := _understand(others, tables)).readings:
        return likelier
    fits = {game: box_parts(game).interpreter.fit(parses[game][0].typed) for game in readings}
    # Cards that a game's players would not name are read for it only if no other game knows the words.
    games = [game for game in readings if fits[game] is not Fit.FOREIGN or len(candidates) == 1]
    games = [game for game in games if fits[game] is Fit.CERTAIN] or games
    return Understanding(
        _distinct([reading for game in games for reading in readings[game]]),
        sentences[next(iter(games), candidates[0])].unknown,
        any(sentence.in_words for sentence in sentences.values()),
    )


def _distinct(readings: Sequence[BoxReading]) -> list[BoxReading]:
    """One reading for each different verdict. A second choice counts only if nothing else does.

    Cards that no table could hold are a reading only if there is no other, possible or not.
    """
    possible = [reading for reading in readings if reading.possible]
    by_gist: dict[object, BoxReading] = {}
    for reading in [each for each in possible if not each.second_choice] or possible or readings[: len(readings) == 1]:
        by_gist.setdefault(_gist(reading), reading)
    return list(by_gist.values())


def _gist(reading: BoxReading) -> object:
    """What two readings share if they agree. Two refusals under one rule agree, whichever cards they blame."""
    if not reading.ruling:
        return reading.dispute.question.name
    verdict = reading.ruling.verdict
    grounds = verdict.rule if verdict.tone == "no" else (verdict.gist, *(row.arithmetic for row in verdict.rows))
    return reading.dispute.question.name, verdict.headline, grounds


def _readings(game: str, parses: Sequence[Parse], rules: HouseRules) -> list[BoxReading]:
    """Rule on each meaning that one game finds in the parses."""
    box = box_parts(game)
    return [_reading(box, meaning, rules) for meaning in box.interpreter.interpret(parses, rules)]


def _reading(box: BoxParts, meaning: Meaning, rules: HouseRules) -> BoxReading:
    """Rule on one meaning, supplying the suits that were left out."""
    bare, zones = bare_ranks(meaning), box.interpreter.with_likely_suits(meaning)
    dispute = Dispute(meaning.question, rules, zones or {}, meaning.switches)
    needs_suits = BoxReading(dispute, meaning.zones, (), None, bare, meaning.second_choice)
    if zones is None:
        return needs_suits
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
        return replace(reading, zones=meaning.zones, assumed=(*assumed, note), ruling=rule_by_rank(meaning, dispute))
    note = _("Assuming the suits drawn here. If yours differ, type them.")
    return replace(reading, assumed=(note, *assumed))
