import re
from enum import StrEnum
from functools import cache

import pytest

from companion.web.shared.languages import catalogs, translations
from companion.web.shared.preferences import LANGUAGES
from companion.web.shared.wording.problems import SENTENCES
from scripts.translations import texts

pytestmark = pytest.mark.parametrize("language", sorted(LANGUAGES.keys() - {"en"}))


@cache
def in_source():
    return set(texts())


@cache
def messages(language):
    return [message for catalog in catalogs(language).values() for message in catalog if message.id]


def translated(language):
    return {(each.context, each.id) for each in messages(language) if each.string and all(each.string)}


def test_every_text_is_translated(language):
    assert in_source() - translated(language) == set()


def test_no_translation_is_left_over(language):
    assert translated(language) - in_source() == set()


def test_a_text_is_translated_one_way(language):
    chosen = {(each.context, each.id): each.string for each in messages(language)}
    assert [each.id for each in messages(language) if chosen[each.context, each.id] != each.string] == []


def test_a_translation_uses_only_the_placeholders_of_its_text(language):
    def placeholders(texts):
        return set(re.findall(r"%\(\w+\)[sd]", str(texts)))

    assert [each.id for each in messages(language) if placeholders(each.string) - placeholders(each.id)] == []


def test_every_refusal_has_a_sentence(language):
    kinds = [kind for kind in StrEnum.__subclasses__() if kind.__name__.endswith("Problem")]
    assert len(kinds) > 4
    assert [code for kind in kinds for code in kind if (kind, code.value) not in SENTENCES] == []


def test_both_forms_of_a_plural_are_used(language):
    plural = next(each for each in messages(language) if each.pluralizable)
    assert [translations(language).ngettext(*plural.id, count) for count in (1, 2)] == list(plural.string)


def test_players_are_never_told_of_a_server(language):
    """Only the phone build names one, where its owner ties it to one."""
    said = [each for path, catalog in catalogs(language).items() if "phone" not in path.parts[-2:] for each in catalog]
    of_a_server = {each.id for each in said if each.id and "server" in f"{each.id} {each.string}".lower()}
    # The shared pages say these three only `if in_the_phone`.
    assert of_a_server == {
        "A copy from a phone or a server",
        "Choose a copy from a phone, or an export from a server. If this phone has some of its games, the two are "
        "merged and nothing is doubled. Otherwise it becomes a circle of its own.",
        "This link opens nothing on this phone. A server’s link opens in the browser, at its own address.",
    }
