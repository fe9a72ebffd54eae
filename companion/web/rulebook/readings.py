"""A sentence put to the referee. It is ruled on only if every word is known and all its readings agree."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from companion.rulebook.accents import unaccented
from companion.rulebook.sentences.grammar import grammar_of
from companion.rulebook.sentences.interpreter import Fit, Interpretation
from companion.rulebook.sentences.parse import Parse, ParsedSentence
from companion.rulebook.sentences.slips import mended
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
from companion.web.shared.preferences import language

MOST_SLIPS = 2


@dataclass(frozen=True)
class BoxReading:
    """One way to take a sentence, as it is shown."""

    dispute: Dispute
    zones: Groups
    assumed: tuple[str, ...]
    #: None while it needs the suits of these ranks.
    ruling: BoxRuling | None
    lacks_suits: Sequence[Rank] = ()
    second_choice: bool = False

    @property
    def possible(self) -> bool:
        return self.ruling is None or self.ruling.asked is not None

    @property
    def rows(self) -> list[tuple[str, Group]]:
        words = screen_of(self.dispute).zones
        return [
            (_(words[zone].label, number=number) if zone in words else "", group)
            for zone, groups in self.zones.items()
            for number, group in enumerate(groups, 1)
        ]

    @property
    def conditions(self) -> list[str]:
        on = self.dispute.switches_on
        return [_(words.label) for switch, words in referee_of(self.dispute).switches.items() if switch in on]


@dataclass(frozen=True)
class Heard:
    readings: Sequence[BoxReading]
    unknown: tuple[str, ...]
    in_words: bool

    @property
    def settled(self) -> bool:
        return len(self.readings) == 1 and not self.unknown


def hear(text: str, tables: Mapping[str, HouseRules]) -> Heard:
    """`tables` has the house rules of each game that the sentence may be about."""
    parsed = {game: grammar_of(game).parse(text, language()) for game in tables}
    as_typed = _heard(parsed, tables)
    strange = [word for word in as_typed.unknown if all(word in each.unknown for each in parsed.values())]
    if not 0 < len(strange) <= MOST_SLIPS:
        return as_typed
    notes = []
    for word in strange:
        meant = mended(word, lambda each: tuple(filter(None, (grammar_of(game).sense_of(each) for game in tables))))
        if not meant:
            return as_typed
        text = re.sub(rf"\b{word}\b", meant, unaccented(text))
        notes.append(_("Reading “%(typed)s” as “%(meant)s”.", typed=word, meant=meant))
    heard = _heard({game: grammar_of(game).parse(text, language()) for game in tables}, tables)
    if not heard.settled:
        return as_typed
    return replace(heard, readings=[replace(each, assumed=(*notes, *each.assumed)) for each in heard.readings])


def _heard(parsed: Mapping[str, ParsedSentence], tables: Mapping[str, HouseRules]) -> Heard:
    found = {game: _readings(game, each.parses, tables[game]) for game, each in parsed.items()}
    game = min(parsed, key=lambda each: (len(parsed[each].unknown), not found[each]))
    unknown = parsed[game].unknown
    games = [each for each in found if found[each] and len(parsed[each].unknown) == len(unknown)]
    fits = {each: box_parts(each).interpreter.fit(parsed[each].parses[0].typed) for each in games}
    games = [each for each in games if fits[each] is not Fit.FOREIGN] or games
    games = [each for each in games if fits[each] is Fit.CERTAIN] or games
    readings = [reading for each in games for reading in found[each]]
    distinct: dict[object, BoxReading] = {}
    possible = [each for each in readings if each.possible]
    for reading in [each for each in possible if not each.second_choice] or possible or readings[:1]:
        distinct.setdefault(_gist(reading), reading)
    return Heard(list(distinct.values()), unknown, any(each.in_words for each in parsed.values()))


def _gist(reading: BoxReading) -> object:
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
