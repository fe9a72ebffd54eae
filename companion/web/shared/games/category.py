"""Describes one category of a game's statistics, such as how often a player takes a certain point."""

from dataclasses import dataclass

from companion.web.shared.wording.formats import figure


@dataclass(frozen=True)
class Category:
    """The words, drawing and number format of a figure that is averaged over rounds."""

    title: str
    meaning: str
    art: str
    pattern: str = "0%"
    lowest_first: bool = False

    def figure(self, per_round: float) -> str:
        """Format a player's average for each round."""
        return figure(per_round, self.pattern)
