"""What the grammar finds in a sentence, before any rule of the game is applied."""

from dataclasses import dataclass

from companion.rulebook.typed.cards import Group, Groups, TypedCards


@dataclass(frozen=True, kw_only=True)
class Parse:
    """One way to parse a sentence, under the names that the game's `sentences.lark` gives its parts.

    "Can I add a 9 to 6 7 8?" asks `layoff`, with the 9 in the role `card` and 6 7 8 in the role `melds`.
    """

    #: The questions that the sentence asks: the grammar's rules named `ask_NAME`.
    asks: frozenset[str]
    #: The groups of cards that play each role: the rules named `role_NAME`.
    roles: Groups
    #: The circumstances that the sentence states, such as `unopened`: the classes named `IF_NAME`.
    conditions: frozenset[str]
    #: All the cards of the sentence, read as a plain list.
    typed: TypedCards
    #: How many lists of cards this parse cuts in two, giving the halves different roles.
    lists_cut: int
    #: The roles whose cards may as well be the end of the list before them: the 3 of "I took the 4 and the 3".
    cut_off: frozenset[str]
    #: The roles that get cards from more than one place in the sentence.
    repeated_roles: frozenset[str]
    #: The sentence speaks both of the asker and of another player, so whose hand is meant is not known.
    two_players: bool
    #: The sentence has words that pick no question, such as "is that legal", and so is more than a list of cards.
    padded: bool
    #: The sentence has a word such as "another" or "still", so a rank that is named again may be a second card.
    besides: bool

    def cards(self, *roles: str) -> Group:
        """All the cards that play any of these roles."""
        return tuple(card for role in roles for group in self.roles.get(role, ()) for card in group)

    def has_only(self, *roles: str) -> bool:
        """Whether every card of the sentence plays one of these roles."""
        return set(self.roles) <= set(roles)
