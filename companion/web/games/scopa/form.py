"""A round of Scopa, as its form gives it: by winners, best cards, piles or counts."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from companion.camera.place import Groups, Place
from companion.rules.cards import Card, Rank, Suit, read_real_card, spell
from companion.rules.problems import Impossible
from companion.rules.scopa.checks import check_apart
from companion.rules.scopa.entry import Counts, ScopaEntry
from companion.rules.scopa.exact import completed_from_taps
from companion.rules.scopa.holdings import coins_in
from companion.rules.scopa.house import ScopaRules
from companion.rules.scopa.pack import pack, ranks
from companion.rules.scopa.primiera import COURTS, Primiera, primes
from companion.rules.scopa.problems import ScopaProblem
from companion.rules.scopa.score import CAPPOTTO, SHORTEST_NAPOLA, ScopaScore, napola, points_played, winners_asked
from companion.rules.sheet.sheet import Round
from companion.rules.table import SideId
from companion.web.shared.games.entered import Entered, FormProblem, whole_number
from companion.web.shared.games.round_form import PriceList, RoundForm

#: The points whose winner each mode asks for. The others follow from its cards or counts.
WINNERS_ASKED = {
    "winners": ("carte", "denari", "settebello", "primiera", "re_bello", CAPPOTTO),
    "primiera": ("carte", "denari", "re_bello"),
    "counts": ("settebello", "primiera", "re_bello"),
    "pile": (),
}
NONE = "none"
#: The answer for a best card where the courts count the same. Where they do not, an answer names the whole card, so
#: that a draft from before a change of rules is never taken to mean the jack.
ANY_COURT = str(Rank.JACK)


@dataclass(frozen=True)
class BestKey:
    """One answer to "Which is the best card in this suit?": a card, any of the three courts, or no card at all."""

    rank: str
    cards: tuple[Card, ...]
    #: What the answer adds to the Primiera. It is blank if a side that gives it cannot compete.
    worth: str


class ScopaForm(RoundForm[ScopaRules]):
    template = "games/scopa/round.html"
    unfinished = (ScopaProblem.POINT_LEFT_OUT, ScopaProblem.TWO_RESTS, ScopaProblem.CARDS_UNCLAIMED)
    passing_modes = ("primiera", "counts")

    @property
    def modes(self) -> Sequence[str]:
        return ["winners", *(["primiera"] if self.rules.primiera == "points" else []), "pile", "counts", "points"]

    @property
    def points_asked(self) -> dict[str, list[str]]:
        """Each point that this table plays, with the modes that ask who won it."""
        return {
            point: [mode for mode, points in WINNERS_ASKED.items() if point in points]
            for point in winners_asked(self.rules)
        }

    @property
    def worth(self) -> Mapping[Rank, int]:
        """What each rank is worth in the Primiera at this table."""
        return primes(self.rules)

    @property
    def grid(self) -> dict[Suit, list[Card | None]]:
        """The pack by suit, with a gap where a card is taken out."""
        held = pack(self.rules)
        suits = {suit: [Card(rank, suit) for rank in ranks(self.rules)] for suit in Suit}
        return {suit: [card if card in held else None for card in cards] for suit, cards in suits.items()}

    @property
    def napola_lengths(self) -> list[int]:
        """What a side can score for the Napola. The run stops where a card is taken out of the pack."""
        return [0, *range(SHORTEST_NAPOLA, napola(pack(self.rules), self.rules) + 1)]

    def best_keys(self, suit: Suit) -> list[BestKey]:
        """List the answers for a side's best card, best first. Of two sides, only the one without the 7 is asked."""
        keys = [
            BestKey(str(rank), (Card(rank, suit),), str(worth))
            for rank, worth in self.worth.items()
            if rank not in COURTS and Card(rank, suit) in pack(self.rules)
        ]
        courts = tuple(Card(rank, suit) for rank in ranks(self.rules) if rank in COURTS)
        if self.rules.primiera_courts == "graded":
            keys += [BestKey(str(court), (court,), str(self.worth[court.rank])) for court in reversed(courts)]
        else:
            keys.append(BestKey(ANY_COURT, courts, str(self.worth[Rank.JACK])))
        keys.append(BestKey(NONE, (), "" if self.rules.primiera_needs_all_suits else "0"))
        return keys[1:] if len(self.sides) == 2 else keys

    def best_field(self, side: SideId, suit: Suit, rank: str) -> tuple[str, str]:
        """Return the name and the value of the field that gives a side's best card in a suit."""
        return (f"best-{suit}", f"{side}:{rank}") if len(self.sides) == 2 else (f"best-{suit}-{side}", rank)

    def read(self) -> ScopaEntry:
        return completed_from_taps(self.tapped(), self.rules)

    def settled(self) -> list[str]:
        """The points that were worked out from the rest, and not tapped."""
        tapped, entry = self.tapped(), self.read()
        points = [point for point in entry.winners if point not in tapped.winners]
        return points if entry.napola == tapped.napola else [*points, "napola"]

    def tapped(self) -> ScopaEntry:
        """The entry as it was tapped, before anything is worked out from it."""
        asked = (point for point, modes in self.points_asked.items() if self.mode in modes)
        entry = ScopaEntry(
            scope=self._numbers("scope"),
            winners={p: self.side_in(f"won-{p}", f"winners.{p}") for p in asked if self.entered.get(f"won-{p}")},
            napola=self._numbers("napola") if self.rules.napola and self.mode != "pile" else None,
            bonus=self._numbers("bonus") if self.rules.bonus_points else None,
        )
        if self.mode == "primiera":
            return replace(entry, best=self._best())
        if self.mode == "pile":
            return replace(entry, piles=self._piles())
        if self.mode == "counts":
            cards = self._counts("cards", len(pack(self.rules)), "carte")
            return replace(entry, cards=cards, coins=self._counts("coins", coins_in(self.rules), "denari"))
        return entry

    def so_far(self) -> ScopaEntry | None:
        return self.tapped() if self.mode == "primiera" else None

    def _numbers(self, name: str) -> Counts:
        return {side: whole_number(self.entered.get(f"{name}-{side}"), name, side) or 0 for side in self.sides}

    def _counts(self, name: str, total: int, point: str) -> Counts:
        """One side may be left blank: it has the rest."""
        given = {side: whole_number(self.entered.get(f"{name}-{side}"), name, side) for side in self.sides}
        if list(given.values()).count(None) > 1:
            raise Impossible(FormProblem.COUNTS_BLANK, name, point=point)
        rest = max(0, total - sum(filter(None, given.values())))
        return {side: rest if count is None else count for side, count in given.items()}

    def _best(self) -> Mapping[SideId, tuple[Card, ...]]:
        by_suit = {suit: self._best_in(suit) for suit in Suit}
        return {
            side: tuple(
                read_real_card(f"{held[side]}{suit}", "best") for suit, held in by_suit.items() if held[side] != NONE
            )
            for side in self.sides
        }

    def _best_in(self, suit: Suit) -> dict[SideId, str]:
        if len(self.sides) == 2:
            # One of two sides has the 7, so one tap on the other's best card tells both.
            tapped, _, rank = self.entered.get(f"best-{suit}", "").partition(":")
            held = {side: rank if side == tapped else "7" if tapped in self.sides else "" for side in self.sides}
        else:
            held = {side: self.entered.get(f"best-{suit}-{side}", "") for side in self.sides}
        graded = self.rules.primiera_courts == "graded"
        if not all(held.values()) or (graded and ANY_COURT in held.values()):
            raise Impossible(FormProblem.SUIT_BLANK, "best", suit=suit)
        named = {str(Card(rank, suit)): str(rank) for rank in COURTS}
        if graded:
            return {side: named.get(answer, answer) for side, answer in held.items()}
        courts = [side for side in self.sides if held[side] in (ANY_COURT, *named)]
        if len(courts) > len(COURTS):
            raise Impossible(ScopaProblem.TOO_MANY_COURTS, "best", suit=suit, count=len(courts))
        return held | {side: str(court) for side, court in zip(courts, COURTS, strict=False)}

    def _piles(self) -> Mapping[SideId, tuple[Card, ...] | None]:
        if len(self.sides) > 2:
            tapped = {side: self.entered.getlist(f"pile-{side}") for side in self.sides}
        elif (whose := self.entered.get("whose")) in self.sides:
            tapped = {side: self.entered.getlist("pile") if side == whose else [] for side in self.sides}
        else:
            raise Impossible(FormProblem.WHOSE_PILE, "whose")
        if not any(tapped.values()):
            raise Impossible(FormProblem.PILE_BLANK, "piles")
        for side, pile in tapped.items():
            if NONE in pile and set(pile) != {NONE}:
                raise Impossible(ScopaProblem.CARDS_AND_NO_CARDS, "piles", side=side)
        return {
            side: tuple(read_real_card(text, "piles", side) for text in pile if text != NONE) if pile else None
            for side, pile in tapped.items()
        }

    def fields_for(self, played: Round) -> Entered:
        entry, score = played.entry, played.score
        assert isinstance(entry, ScopaEntry)
        assert isinstance(score, ScopaScore)
        mode = "pile" if entry.piles else "primiera" if entry.best else "counts" if entry.cards else "winners"
        entered = Entered({"mode": mode} | {f"won-{point}": won.winner or "nobody" for point, won in score.won.items()})
        counts = {"scope": score.scope, "napola": score.napola, "bonus": score.bonus}
        for name, each in {**counts, "cards": score.won["carte"].values, "coins": score.won["denari"].values}.items():
            entered.update({f"{name}-{side}": str(count) for side, count in (each or {}).items()})
        if isinstance(primiera := score.won.get("primiera"), Primiera) and primiera.best:
            entered.update(self._best_fields(primiera.best, primiera.worth))
            if mode == "primiera":
                # The cards give the winner. Naming one would answer the Primiera by hand.
                del entered["won-primiera"]
        if entry.piles:
            entered.update(_pile_fields(entry.piles))
        if played.rules.values().get("all_coins_win") and (score.outright or not self._rules_out_cappotto(entry)):
            entered[f"won-{CAPPOTTO}"] = score.outright or "nobody"
        return entered

    def _rules_out_cappotto(self, entry: ScopaEntry) -> bool:
        """Whether the other winners leave no room for a cappotto, so that nobody was asked about it.

        A correction must not start with that answer ticked, since it may change the winners that it followed from.
        """
        others = {point: side for point, side in entry.winners.items() if point != CAPPOTTO}
        with suppress(Impossible):
            return CAPPOTTO in completed_from_taps(replace(entry, winners=others), self.rules).winners
        return False

    def _best_fields(
        self, best: Mapping[SideId, Mapping[Suit, Card]], counted_as: Mapping[Rank, int]
    ) -> dict[str, str]:
        # Courts that were counted by other values are asked for again, since another of them may now be the best.
        names_courts = self.rules.primiera_courts == "graded" and counted_as == self.worth

        def answer(card: Card | None) -> str:
            if card is None or card.rank not in COURTS:
                return str(card.rank) if card else NONE
            return str(card) if names_courts else ANY_COURT

        fields = {}
        for side, cards in best.items():
            for suit in Suit:
                rank = answer(cards.get(suit))
                if rank == "7":
                    fields[f"seven-{suit}"] = side
                if rank != "7" or len(self.sides) > 2:
                    fields.update([self.best_field(side, suit, rank)])
        return fields

    def price_lists(self) -> dict[str, PriceList]:
        wins = [f"won-{point}" for point in points_played(self.rules)]
        return super().price_lists() | {"winners": PriceList("scope-", plus=("napola-", "bonus-"), wins=wins)}

    def open_place(self) -> Place | None:
        side = self.entered.get("screen", "").removeprefix("pile-")
        if side not in self.sides:
            return None
        # Two sides share one set of cards.
        names = {each: f"pile-{each}" for each in self.sides} if len(self.sides) > 2 else {side: "pile"}
        piles = {
            each: [read_real_card(text) for text in self.entered.getlist(name) if text != NONE]
            for each, name in names.items()
        }

        def check(groups: Groups) -> None:
            check_apart(piles | {side: [read_real_card(text) for text in spell(groups[0])]}, "piles", self.rules)

        return Place(
            held=[piles[side]],
            keys=[card for cards in self.grid.values() for card in cards if card],
            check=check,
            fields=lambda groups: {names[side]: spell(groups[0])},
        )

    def place_of(self, problem: Impossible) -> str:
        return problem.field.removeprefix("winners.")


def _pile_fields(piles: Mapping[SideId, Sequence[Card] | None]) -> Entered:
    tapped = {side: spell(pile) or [NONE] for side, pile in piles.items() if pile is not None}
    whose = next(iter(tapped))
    return Entered({"whose": [whose], "pile": tapped[whose]} | {f"pile-{side}": pile for side, pile in tapped.items()})
