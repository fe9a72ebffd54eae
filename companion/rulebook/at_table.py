"""Fits a book to one table's house rules: which variants are played there, and with what numbers."""

from collections.abc import Iterator
from dataclasses import dataclass

from companion.rulebook.book import BookRule, Chapter, Way, chapters, rules_of
from companion.rules.games import GAMES
from companion.rules.house import HouseRules


@dataclass(frozen=True)
class BookAtTable:
    """One game's book, as it reads under some house rules and in one language."""

    game: str
    rules: HouseRules
    language: str
    #: The id of the game that the book was opened from.
    sheet: str | None = None
    #: The house rules as a link's query gives them. A ruling that was sent to someone has no game to take them from.
    spelt_out: tuple[tuple[str, str], ...] = ()

    @classmethod
    def classic(cls, game: str, language: str) -> "BookAtTable":
        return cls(game, GAMES[game].rules(), language)

    @property
    def at_a_table(self) -> bool:
        """Whether the house rules come from a game or a link, and are not simply the classic ones."""
        return bool(self.sheet or self.spelt_out)

    @property
    def chapters(self) -> tuple[Chapter, ...]:
        return chapters(self.game)

    def title(self, part: BookRule | Chapter) -> str:
        return part.title.say(self.language)

    def words(self, part: BookRule | Way) -> str:
        """The text of a rule or a way, with this table's numbers. A way that is not played here gets its usual ones."""
        return part.text.say(self.language, part.when.nearest(self.rules))

    def plays(self, part: BookRule | Way) -> bool:
        return part.when.holds(self.rules)

    def ways(self, rule: BookRule, played: bool) -> list[Way]:
        """The rule's ways that this table plays, or those that it does not."""
        return [way for way in rule.ways if self.plays(way) is played]

    def replacement(self, rule: BookRule) -> BookRule | None:
        """The variant that this table plays in place of the rule, if any."""
        variant = rules_of(self.game).get(rule.unless or "")
        return variant if variant and self.plays(variant) else None

    def forgotten(self) -> list[BookRule]:
        """The rules in force here that players tend to forget."""
        return [rule for rule in rules_of(self.game).values() if rule.forgotten and not self.replacement(rule)]

    def departures(self) -> Iterator[tuple[BookRule, str]]:
        """Each rule in which this table leaves the classic game, with the way played or the variant's name."""
        classic = self.classic(self.game, self.language)
        for rule in rules_of(self.game).values():
            if self.plays(rule) and not classic.plays(rule):
                yield rule, self.title(rule)
            for way in self.ways(rule, played=True):
                if not classic.plays(way) or self.words(way) != classic.words(way):
                    yield rule, self.words(way)

    def presets(self) -> dict[str, "BookAtTable"]:
        """The book under each preset other than the classic one, by the preset's name."""
        # Three players, because only then does a preset take a card out.
        presets = self.rules.presets(players=3).items()
        return {name: BookAtTable(self.game, rules, self.language) for name, rules in presets if name != "classic"}
