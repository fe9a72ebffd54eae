"""Finds the rules that answer a question, in whichever language it is asked."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from math import inf

from companion.rulebook.book import BookRule, find_rule, rules_of
from companion.rulebook.folders import games_with_a_book
from companion.rulebook.search.linear_model import LinearModel
from companion.rulebook.search.phrasings import UNCOVERED, Phrasing, asked, bodies, titles
from companion.rulebook.search.ranking import Ranking
from companion.rulebook.search.vocabulary import (
    Variant,
    Vocabulary,
    Word,
    game_spoken_of,
    languages,
    meanings,
    names_a_game_with_no_book,
    read,
    spelt,
    without_game,
    without_variant,
)

MOST_HITS = 5
#: What the other games' rules count for while one book is being read.
OTHER_BOOK = 0.75
#: If the best rule scores less, the book has no answer: when a question names a game or talks of cards, and when not.
GOOD_ENOUGH, GOOD_WITHOUT_CARDS = 0.25, 0.4
#: Talk of cards needs a higher score if most of its telling words are in no book.
GOOD_IF_HALF_STRANGE = 0.5
#: Any other question needs one if more than this share of them are.
STRANGE_SHARE, GOOD_IF_STRANGE = 0.3, 0.8
#: It also needs familiar words that outweigh each such word by this much.
LEAST_FAMILIAR = 0.5
#: A question gets no rule if more than this share of its telling words are about what no book covers.
OFF_TOPIC_SHARE = 0.22
#: What the linear model's log-odds count for, against 1 for likeness.
LEANING = 0.05
#: Beside a variant's name, another rule needs this much to come before the variant's own.
GOOD_BESIDE_A_VARIANT = 0.7
#: Hits that score less than this share of the best are noise.
NEAR_BEST = 0.65


@dataclass(frozen=True)
class Hit:
    game: str
    rule: BookRule


class Index:
    def __init__(self, ways_of_asking: Sequence[Phrasing]) -> None:
        phrasings = [*titles(), *ways_of_asking]
        sentences = [
            (topic, language, without_game(spelt(text), language)[1])
            for topic, language, text in (*phrasings, *bodies())
            if language in languages()
        ]
        self._vocabularies = [
            Vocabulary(language, Counter(form for _, its, forms in sentences if its == language for form in forms))
            for language in languages()
        ]
        known = {each.language: each.known for each in self._vocabularies}
        read_out = [(topic, [known[language][form] for form in forms]) for topic, language, forms in sentences]
        count = sum(each.language in known for each in phrasings)
        self._weak = {meaning for each in self._vocabularies for meaning in each.weak}
        self._ranking = Ranking(read_out[:count], read_out[count:], self._weak)
        self._leaning = LinearModel(read_out[:count], self._weak)

    def search(self, question: str, game: str | None = None) -> list[Hit]:
        typed = spelt(question)
        vocabularies = sorted(self._vocabularies, key=lambda each: -each.fit(typed))
        language = vocabularies[0].language

        def words_of(forms: Sequence[str]) -> list[Word]:
            unfinished = typed[-1] if typed and question[-1].isalpha() else None
            return [read(form, vocabularies, unfinished=form == unfinished) for form in forms]

        named, forms = without_game(typed, language)
        if len(forms) == 2 and forms[0] in {each["rule"] for each in languages().values()} and forms[1].isdigit():
            return _numbered(forms[1], named or game)
        if named and not forms:
            return _numbered("1", named)
        variant, rest = without_variant(forms)
        words = words_of(rest if variant and not named else forms)
        if self._is_off_topic(words) or (not (named or variant) and names_a_game_with_no_book(typed, language)):
            return []
        if variant and not named:
            return self._in_variant(variant, words)
        return self._best(words, named, game or game_spoken_of(words), self._least(words, named=bool(named)))

    def _is_off_topic(self, words: Sequence[Word]) -> bool:
        telling = [word for word in words if word.meaning not in self._weak]
        off_topic = sum(word.meaning in meanings("off_topic") and word.sure == 1 for word in telling)
        return off_topic > OFF_TOPIC_SHARE * len(telling)

    def _least(self, words: Sequence[Word], *, named: bool) -> float:
        """The score that the best rule needs: more, the less the question sounds like one about cards."""
        familiar = [self._ranking.familiarity(word) for word in words if word.meaning not in self._weak]
        strange = familiar.count(-1)
        if named or any(word.meaning in meanings("card_talk") and word.sure == 1 for word in words):
            return GOOD_IF_HALF_STRANGE if 2 * strange > len(familiar) else GOOD_ENOUGH
        if sum(familiar) <= LEAST_FAMILIAR * strange:
            return inf
        return GOOD_IF_STRANGE if strange > STRANGE_SHARE * len(familiar) else GOOD_WITHOUT_CARDS

    def _in_variant(self, variant: Variant, rest: Sequence[Word]) -> list[Hit]:
        """The variant's name would outweigh any other word, so the rest of the question is asked of its game."""
        own = Hit(variant.game, find_rule(variant.game, variant.rule_id))
        hits = self._best(rest, variant.game, None, GOOD_BESIDE_A_VARIANT)
        others = [hit for hit in hits if hit != own]
        place = 1 if hits and hits[0].rule.id not in (variant.rule_id, *variant.replaces) else 0
        return [*others[:place], own, *others[place:]][:MOST_HITS]

    def _best(self, words: Sequence[Word], named: str | None, reading: str | None, least: float) -> list[Hit]:
        """Likeness says whether any rule fits, and which are near. The linear model helps to put those in order."""
        elsewhere = 0 if named else OTHER_BOOK if reading else 1
        share = {game: 1 if game == (named or reading) else elsewhere for game in games_with_a_book()}
        likeness = {topic: score * share.get(topic[0], 1) for topic, score in self._ranking.scores(words).items()}
        nearest = max(likeness.values(), default=0)
        if nearest < least:
            return []
        leaning = self._leaning.towards(words)
        near = [topic for topic, score in likeness.items() if score >= NEAR_BEST * nearest]
        near.sort(key=lambda topic: (-likeness[topic] - LEANING * leaning[topic] * share.get(topic[0], 1), topic))
        if near[0] == UNCOVERED:
            return []
        # Every book has a rule on such things as the aim and the deal, and the one being read is meant.
        if reading and (twin := (reading, near[0][1])) in near:
            near.sort(key=lambda topic: topic != twin)
        return [Hit(topic[0], find_rule(*topic)) for topic in near if topic != UNCOVERED][:MOST_HITS]


def _numbered(digits: str, game: str | None) -> list[Hit]:
    games = [each for each in games_with_a_book() if game in (None, each)]
    return [Hit(each, rule) for each in games for rule in rules_of(each).values() if str(rule.number) == digits]


@cache
def _index() -> Index:
    return Index(asked())


def search(question: str, game: str | None = None) -> list[Hit]:
    """The best rules of every book, best first, or none if none fits. `game` is the one being read, if any."""
    return _index().search(question, game)
