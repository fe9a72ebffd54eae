"""Runs Lark's Earley parser over a sentence's symbols, and reduces its many parse trees to what each one says."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from companion.rulebook.sentences.symbols import Symbol

#: A sentence that can be parsed in more distinct ways gets no verdict, which bounds the work for one keystroke.
MOST_PARSES = 64
#: How many sequences of classes have their parses remembered. Parsing is most of a sentence's cost, and sentences that
#: differ only in their cards, their padding or their language share a sequence.
SHAPES_REMEMBERED = 512


class ParseLabel(NamedTuple):
    """A rule named `ask_NAME` or `role_NAME`, or a class named `IF_NAME`, that a parse tree uses."""

    name: str
    #: For a role: its cards are `symbols[start:end]`.
    start: int = 0
    end: int = 0


class TooManyParses(Exception):
    pass


class SymbolParser:
    """The rules of a `.lark` grammar, whose terminals are the classes of symbols."""

    def __init__(self, rules: str, classes: Iterable[str]) -> None:
        from lark import Lark

        # A symbol is written as its classes, `,TAKE,PICK,;`, so that the parser tries each of them.
        terminals = "".join(f"{name}: /[A-Z_,]*,{name},[A-Z_,]*;/\n" for name in sorted(classes))
        self._lark = Lark(rules + terminals, ambiguity="forest", ordered_sets=False)
        self._labels_of = lru_cache(SHAPES_REMEMBERED)(self._parse_written)

    def parse(self, symbols: Sequence[Symbol]) -> Sequence[Sequence[ParseLabel]]:
        """The labels of each distinct parse. Raises `TooManyParses` past `MOST_PARSES`."""
        return self._labels_of("".join(f",{','.join(sorted(symbol.classes))},;" for symbol in symbols))

    def _parse_written(self, written: str) -> list[list[ParseLabel]]:
        from lark import UnexpectedInput

        try:
            forest = self._lark.parse(written)
        except UnexpectedInput:
            return []
        return sorted(map(sorted, _labels_in(forest, written)))


def _labels_in(forest: Any, written: str) -> set[frozenset[ParseLabel]]:
    """The distinct sets of labels among the trees of a parse forest. Many trees have the same labels."""
    from lark.parsers.earley_forest import TokenNode

    seen: dict[int, set[frozenset[ParseLabel]]] = {}

    def below(node: Any) -> set[frozenset[ParseLabel]]:
        if isinstance(node, TokenNode):
            name = node.token.type
            return {frozenset({ParseLabel(name)} if name.startswith("IF_") else ())}
        if id(node) not in seen:
            seen[id(node)] = of_rule(node)
            if len(seen[id(node)]) > MOST_PARSES:
                raise TooManyParses
        return seen[id(node)]

    def of_rule(node: Any) -> set[frozenset[ParseLabel]]:
        name = "" if node.is_intermediate else str(node.s.name)
        if name.startswith("role_"):
            return {frozenset({ParseLabel(name, written.count(";", 0, node.start), written.count(";", 0, node.end))})}
        found: set[frozenset[ParseLabel]] = set()
        for derivation in node.children:
            ways = {frozenset({ParseLabel(name)} if name.startswith("ask_") else ())}
            for child in derivation.children:
                ways = {way | more for way in ways for more in below(child)}
            found |= ways
        return found

    return below(forest)
