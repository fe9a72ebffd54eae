"""What the grammar finds in a sentence, before any rule of the game is applied."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from companion.rulebook.typed.cards import Group, TypedCards

#: The role of cards that another player has than the one whose move is asked about.
THEIRS = "theirs"
#: The roles of cards that a player has.
HOLDING = ("hand", "held")


@dataclass(frozen=True)
class CardList:
    """One list of cards in a sentence, in a role that the game's `sentences.toml` names."""

    role: str
    typed: TypedCards
    #: The player that the sentence is speaking of here: `asker`, `other`, or nothing.
    subject: str
    #: The cards are said to be the only ones.
    only: bool
    #: The classes of the cues that stand between this list and the one before it.
    after: frozenset[str]
    #: A lone number is joined to whole cards by nothing but padding: "2 3 4 of clubs is that three in a row".
    has_a_stray: bool
    #: Another player is named within the list: "I have three kings and he three aces".
    of_two_players: bool

    @property
    def cards(self) -> Group:
        return self.typed.cards


@dataclass(frozen=True, kw_only=True)
class Parse:
    """One way to parse a sentence.

    "Can I add a 9 to 6 7 8?" has the cues `ADD` and `TO`, with the 9 in the role `added` and 6 7 8 in the role `to`.
    """

    lists: tuple[CardList, ...]
    #: The classes of the sentence's cues, each with the player that it was last said of.
    cues: Mapping[str, str]
    #: The classes of the cues that govern no list.
    loose: frozenset[str]
    #: The circumstances that the sentence states, such as `unopened`, each with the player that it is stated of.
    conditions: Mapping[str, str]
    #: All the cards of the sentence, read as a plain list.
    typed: TypedCards
    #: Which reading of the words this parse is of, and how unlikely it is among the parses of that reading.
    wording: int
    strain: int
    #: A word was read as nobody would mean it of melds. See `Piece.far_fetched`.
    far_fetched: bool
    #: The sentence has words that pick no question, such as "is that legal", and so is more than a list of cards.
    padded: bool
    #: The names of the patterns under `[hints]` that the sentence has.
    hints: frozenset[str]

    def says(self, *classes: str) -> bool:
        """Whether the sentence has a cue of any of these classes."""
        return not self.cues.keys().isdisjoint(classes)

    def having(self, *roles: str) -> list[CardList]:
        """The lists in any of these roles, in the order of the sentence."""
        return [each for each in self.lists if each.role in roles]

    def cards(self, *roles: str) -> Group:
        return tuple(card for each in self.having(*roles) for card in each.cards)

    def about_whoever(self, *verbs: str) -> "Parse | None":
        """The parse as it bears on the player who does the first of these verbs that the sentence has.

        Another player's cards get the role `THEIRS`. None if a circumstance is stated of another player.
        """
        doer = next((self.cues[verb] for verb in verbs if verb in self.cues), "")

        def is_another(subject: str) -> bool:
            return bool(doer and subject and subject != doer)

        # Having opened is taken for granted, so it does no harm to leave it out.
        conditions = {name: who for name, who in self.conditions.items() if name != "opened" or not is_another(who)}
        if any(map(is_another, conditions.values())):
            return None
        lists = (replace(each, role=THEIRS) if each.role in HOLDING and is_another(each.subject) else each
                 for each in self.lists)  # fmt: skip
        return replace(self, lists=tuple(lists), conditions=conditions)
