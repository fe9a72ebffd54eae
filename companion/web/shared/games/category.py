"""How a category of the statistics is shown."""

from dataclasses import dataclass

from companion.web.shared.wording.formats import figure


@dataclass(frozen=True)
class Category:
    title: str
    meaning: str
    art: str
    pattern: str = "0%"
    lowest_first: bool = False

    def figure(self, per_round: float) -> str:
        return figure(per_round, self.pattern)
