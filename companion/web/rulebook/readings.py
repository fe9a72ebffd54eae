"""A sentence put to the referee. It is ruled on only if every word is known and all its readings agree."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from companion.rules.cards import Card, Rank
from companion.rules.house import HouseRules
from companion.web.referee.contract import referees
from companion.web.referee.dispute import Dispute
from companion.web.rulebook.accents import unaccented
from companion.web.rulebook.contract import Fit, Group, Meant, Said, Zones
from companion.web.rulebook.grammar import Parsed, grammar_of
from companion.web.rulebook.rulings import BoxRuling
from companion.web.rulebook.slips import mended
from companion.web.rulebook.suits import Suits, by_rank, weigh_suits, without_suit
from companion.web.shared.languages import _
from companion.web.shared.preferences import language

MOST_WEIGHED, MOST_SLIPS = 6, 2
_ABOUT_SUITS = frozenset({"same_suit", "different_suits"})


@dataclass(frozen=True)
class Reading:
    """One way to take a sentence, as it is shown."""

    dispute: Dispute
    zones: Zones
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
        words = self.dispute.screen.zones
        return [
            (_(words[zone].label, number=number) if zone in words else "", group)
            for zone, groups in self.zones.items()
            for number, group in enumerate(groups, 1)
        ]

    @property
    def conditions(self) -> list[str]:
        on = self.dispute.switches_on
        return [_(words.label) for switch, words in self.dispute.parts.switches.items() if switch in on]


@dataclass(frozen=True)
class Heard:
    readings: Sequence[Reading]
    unknown: tuple[str, ...]
    in_words: bool

    @property
    def settled(self) -> bool:
        return len(self.readings) == 1 and not self.unknown


def hear(text: str, tables: Mapping[str, HouseRules]) -> Heard:
    """`tables` has the house rules of each game that the sentence may be about."""
    parsed = {game: grammar_of(game).read(text, language()) for game in tables}
    as_typed = _heard(parsed, tables)
    strange = [word for word in as_typed.unknown if all(word in each.unknown for each in parsed.values())]
    if not 0 < len(strange) <= MOST_SLIPS:
        return as_typed
    notes = []
    for word in strange:
        meant = mended(word, lambda each: tuple(filter(None, (grammar_of(game).meaning(each) for game in tables))))
        if not meant:
            return as_typed
        text = re.sub(rf"\b{word}\b", meant, unaccented(text))
        notes.append(_("Reading “%(typed)s” as “%(meant)s”.", typed=word, meant=meant))
    heard = _heard({game: grammar_of(game).read(text, language()) for game in tables}, tables)
    if not heard.settled:
        return as_typed
    return replace(heard, readings=[replace(each, assumed=(*notes, *each.assumed)) for each in heard.readings])


def _heard(parsed: Mapping[str, Parsed], tables: Mapping[str, HouseRules]) -> Heard:
    found = {game: _readings(game, each.readings, tables[game]) for game, each in parsed.items()}
    game = min(parsed, key=lambda each: (len(parsed[each].unknown), not found[each]))
    unknown = parsed[game].unknown
    games = [each for each in found if found[each] and len(parsed[each].unknown) == len(unknown)]
    fits = {each: referees()[each].box.fit(parsed[each].readings[0][1].typed) for each in games}
    games = [each for each in games if fits[each] is not Fit.FOREIGN] or games
    games = [each for each in games if fits[each] is Fit.CERTAIN] or games
    readings = [reading for each in games for reading in found[each]]
    distinct: dict[object, Reading] = {}
    possible = [each for each in readings if each.possible]
    for reading in [each for each in possible if not each.second_choice] or possible or readings[:1]:
        distinct.setdefault(_gist(reading), reading)
    return Heard(list(distinct.values()), unknown, any(each.in_words for each in parsed.values()))


def _gist(reading: Reading) -> object:
    if not reading.ruling:
        return reading.dispute.question.name
    verdict = reading.ruling.verdict
    return reading.dispute.question.name, verdict.headline, verdict.sentences if verdict.tone != "no" else verdict.rule


def _readings(game: str, parses: Sequence[tuple[int, Said]], rules: HouseRules) -> list[Reading]:
    """A list of cards is cut in two only if the sentence makes no sense with it whole."""
    box = referees()[game].box
    meanings: list[tuple[int, Meant, frozenset[str]]] = []
    for cuts, said in sorted(parses, key=lambda each: each[0]):
        roles = {
            role: tuple(tuple(box.card_meant(card, rules) for card in group) for group in groups)
            for role, groups in said.roles.items()
        }
        first = box.meant(replace(said, roles=roles, conditions=said.conditions - _ABOUT_SUITS), rules)
        for meant in (first, first and first.or_else):
            if meant and _fills_its_zones(meant) and all(meant != each for _cuts, each, _suits in meanings):
                meanings.append((cuts, meant, said.conditions & _ABOUT_SUITS))
    fewest = [each for each in meanings if each[0] == meanings[0][0]]
    if len(fewest) > MOST_WEIGHED:
        return []
    found = ((meant, _reading(game, meant, suits, rules)) for _cuts, meant, suits in fewest)
    return [replace(its, second_choice=meant.second_choice) for meant, its in found if its]


def _fills_its_zones(meant: Meant) -> bool:
    for zone in meant.question.zones:
        sizes = [len(group) for group in meant.zones.get(zone.name, ())]
        if sum(sizes) < zone.least or any(size < zone.smallest or size > zone.most == 1 for size in sizes):
            return False
    return meant.switches <= {*meant.question.switches, *meant.question.written_switches}


def _reading(game: str, meant: Meant, about_suits: frozenset[str], rules: HouseRules) -> Reading | None:
    box, bare = referees()[game].box, without_suit(meant)
    zones = box.suited(meant)
    dispute = Dispute(meant.question, rules, zones or {}, meant.switches)
    if zones is None:
        return Reading(dispute, meant.zones, (), None, bare)
    suits = [card.suit for zone in zones for card in dispute.cards(zone) if isinstance(card, Card)]
    if any(len(set(suits)) != (1 if each == "same_suit" else len(suits)) for each in about_suits):
        return None
    rule_on = meant.rule_on or box.rule_on
    ruled = rule_on(dispute)
    reading = Reading(dispute, zones, meant.assumed, ruled)
    if not bare or not reading.possible:
        return reading
    weighed = weigh_suits(meant, dispute)
    if weighed is Suits.DECISIVE:
        return Reading(dispute, meant.zones, (), None, bare)
    if weighed is Suits.NO_MATTER and ruled.verdict.refusal not in box.about_suits:
        note = _("The suits that you left out make no difference.")
        return Reading(dispute, meant.zones, (note, *meant.assumed), by_rank(meant, dispute, rule_on))
    note = _("Assuming the suits drawn here. If yours differ, type them.")
    return replace(reading, assumed=(note, *meant.assumed))
