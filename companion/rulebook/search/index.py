"""Finds the rules that answer a question, in whichever language the question is asked.

The question is reduced to plain words (`plain_words.py`), whose meanings are looked up (`vocabulary.py`). `Ranking`
then says whether any rule fits and which rules are near, and `LinearModel` helps to put the near rules in order.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from math import inf

from companion.rulebook.book import BookRule, find_rule, rules_of
from companion.rulebook.folders import games_with_a_book
from companion.rulebook.search.linear_model import LinearModel
from companion.rulebook.search.phrasings import UNCOVERED, Phrasing, Topic, rule_texts, rule_titles, ways_of_asking
from companion.rulebook.search.plain_words import (
    Variant,
    names_a_game_with_no_book,
    split_words,
    without_game,
    without_variant,
)
from companion.rulebook.search.ranking import STRANGE, Ranking
from companion.rulebook.search.vocabulary import Vocabulary, Word, look_up
from companion.rulebook.search.word_lists import game_files, languages, listed_meanings

MOST_HITS = 5

# The values below were tuned on the development list: see benchmarks/search.py. A *telling* word is one that is not
# weak, and a *strange* word is a telling word that is in no book.

#: The score that the best rule needs if the question names a game or talks of cards, and if over half is then strange.
LEAST_FOR_CARD_TALK, LEAST_FOR_STRANGE_CARD_TALK = 0.25, 0.5
#: The score that the best rule needs for any other question, and for one with more than `STRANGE_SHARE` strange.
LEAST_FOR_OTHER_TALK, LEAST_FOR_STRANGE_TALK = 0.4, 0.8
STRANGE_SHARE = 0.3
#: A question with no talk of cards gets no rule unless its words' familiarity adds up to this for each strange word.
FAMILIARITY_PER_STRANGE_WORD = 0.5
#: A question gets no rule if more than this share of its telling words are about subjects that no book covers.
OFF_TOPIC_SHARE = 0.22
#: When a question names a variant, the score that another rule needs to be shown beside the variant's own rule.
LEAST_BESIDE_A_VARIANT = 0.7
#: What the scores of the other games' rules are multiplied by while one book is open.
OTHER_BOOK_WEIGHT = 0.75
#: The weight of the linear model's log-odds, against 1 for the ranking's score.
MODEL_WEIGHT = 0.05
#: A rule that scores less than this share of the best score is noise, and is not shown.
NEAR_BEST_SHARE = 0.65


@dataclass(frozen=True)
class Hit:
    """A rule that the search found."""

    game: str
    rule: BookRule


def search(question: str, open_book: str | None = None) -> list[Hit]:
    """The best rules of every book, best first, or none if none fits. Those of `open_book` come first."""
    hits = _index().search(question, open_book)
    return sorted(hits, key=lambda hit: open_book not in (None, hit.game))


class SearchIndex:
    """What the search has learnt from the books and from some ways of asking for their rules."""

    def __init__(self, asked: Sequence[Phrasing]) -> None:
        phrasings, texts = _in_plain_words([*rule_titles(), *asked]), _in_plain_words(rule_texts())
        uses: dict[str, Counter[str]] = {language: Counter() for language in languages()}
        for _topic, language, forms in (*phrasings, *texts):
            uses[language].update(forms)
        self._vocabularies = [Vocabulary(language, counts) for language, counts in uses.items()]
        known = {each.language: each.known for each in self._vocabularies}
        read_phrasings, read_texts = (
            [(topic, [known[language][form] for form in forms]) for topic, language, forms in each]
            for each in (phrasings, texts)
        )
        self._weak = {meaning for each in self._vocabularies for meaning in each.weak}
        self._ranking = Ranking(read_phrasings, read_texts, self._weak)
        self._model = LinearModel(read_phrasings, self._weak)

    def search(self, question: str, open_book: str | None = None) -> list[Hit]:
        typed = split_words(question)
        vocabularies = sorted(self._vocabularies, key=lambda each: -each.likeness(typed))
        language = vocabularies[0].language
        named_game, forms = without_game(typed, language)
        if number := _rule_number(forms):
            return _rules_numbered(number, named_game or open_book)
        if named_game and not forms:
            return _rules_numbered("1", named_game)
        variant, forms = (None, forms) if named_game else without_variant(forms)
        still_being_typed = typed[-1] if typed and question[-1].isalpha() else None
        words = [look_up(form, vocabularies, unfinished=form == still_being_typed) for form in forms]
        if self._is_off_topic(words):
            return []
        if variant:
            return self._in_variant(variant, words)
        if not named_game and names_a_game_with_no_book(typed, language):
            return []
        least = self._least_score(words, names_a_game=bool(named_game))
        return self._best(words, least, only=named_game, favoured=open_book or _game_spoken_of(words))

    def _telling(self, words: Sequence[Word]) -> list[Word]:
        return [word for word in words if word.meaning not in self._weak]

    def _is_off_topic(self, words: Sequence[Word]) -> bool:
        telling = self._telling(words)
        off_topic = sum(word.meaning in listed_meanings("off_topic") and not word.is_guessed for word in telling)
        return off_topic > OFF_TOPIC_SHARE * len(telling)

    def _least_score(self, words: Sequence[Word], *, names_a_game: bool) -> float:
        """The score that the best rule needs, which is higher the less the question sounds like one about cards."""
        familiarity = [self._ranking.familiarity(word) for word in self._telling(words)]
        strange = familiarity.count(STRANGE)
        if names_a_game or any(word.meaning in listed_meanings("card_talk") and not word.is_guessed for word in words):
            return LEAST_FOR_STRANGE_CARD_TALK if 2 * strange > len(familiarity) else LEAST_FOR_CARD_TALK
        if sum(familiarity) <= FAMILIARITY_PER_STRANGE_WORD * strange:
            return inf
        return LEAST_FOR_STRANGE_TALK if strange > STRANGE_SHARE * len(familiarity) else LEAST_FOR_OTHER_TALK

    def _in_variant(self, variant: Variant, other_words: Sequence[Word]) -> list[Hit]:
        """Search the variant's game without the variant's name, which would outweigh any other word.

        The variant's own rule comes first, or second if the best rule is one that the variant leaves as it is.
        """
        own = Hit(variant.game, find_rule(variant.game, variant.rule_id))
        hits = self._best(other_words, LEAST_BESIDE_A_VARIANT, only=variant.game, favoured=None)
        others = [hit for hit in hits if hit != own]
        place = 1 if hits and hits[0].rule.id not in (variant.rule_id, *variant.replaces) else 0
        return [*others[:place], own, *others[place:]][:MOST_HITS]

    def _best(self, words: Sequence[Word], least: float, *, only: str | None, favoured: str | None) -> list[Hit]:
        """The rules near the best, in order, if the best scores `least`. `only` and `favoured` each name a game."""
        other_weight = 0 if only else OTHER_BOOK_WEIGHT if favoured else 1
        weights = {game: 1 if game == (only or favoured) else other_weight for game in games_with_a_book()}
        weights[UNCOVERED.game] = 1
        scores = {topic: score * weights[topic.game] for topic, score in self._ranking.scores(words).items()}
        best = max(scores.values(), default=0)
        if best < least:
            return []
        log_odds = self._model.log_odds(words)
        near = [topic for topic, score in scores.items() if score >= NEAR_BEST_SHARE * best]
        near.sort(key=lambda topic: (-scores[topic] - MODEL_WEIGHT * log_odds[topic] * weights[topic.game], topic))
        if near[0] == UNCOVERED:
            return []
        # Every book has a rule on such things as the aim and the deal, and the favoured book's is the one meant.
        if favoured and (namesake := Topic(favoured, near[0].rule_id)) in near:
            near.sort(key=lambda topic: topic != namesake)
        return [Hit(topic.game, find_rule(*topic)) for topic in near if topic != UNCOVERED][:MOST_HITS]


@cache
def _index() -> SearchIndex:
    return SearchIndex(ways_of_asking())


def _in_plain_words(phrasings: Sequence[Phrasing]) -> list[tuple[Topic, str, list[str]]]:
    """Each phrasing's topic, language and plain words, leaving out the languages that have no word lists."""
    return [
        (topic, language, without_game(split_words(text), language)[1])
        for topic, language, text in phrasings
        if language in languages()
    ]


def _rule_number(forms: Sequence[str]) -> str | None:
    """The digits of a question that is just "rule 9", in any language."""
    words_for_rule = {table["rule"] for table in languages().values()}
    return forms[1] if len(forms) == 2 and forms[0] in words_for_rule and forms[1].isdigit() else None


def _rules_numbered(digits: str, game: str | None) -> list[Hit]:
    games = [each for each in games_with_a_book() if game in (None, each)]
    return [Hit(each, rule) for each in games for rule in rules_of(each).values() if str(rule.number) == digits]


def _game_spoken_of(words: Sequence[Word]) -> str | None:
    """The game whose own vocabulary the words use, if there is exactly one such game."""
    used = {word.meaning for word in words}
    games = [game for game, file in game_files().items() if not used.isdisjoint(file["card_talk"].split())]
    return games[0] if len(games) == 1 else None
