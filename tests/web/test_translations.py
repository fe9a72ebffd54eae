import re
from enum import StrEnum
from functools import cache

import pytest
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_dir

from companion.settings import ROOT
from companion.web.languages import catalogs, translations
from companion.web.preferences import LANGUAGES
from companion.web.wording.problems import SENTENCES

pytestmark = pytest.mark.parametrize("language", sorted(LANGUAGES.keys() - {"en"}))


@cache
def in_source():
    found = [
        *extract_from_dir(ROOT / "companion", [("**.py", "python")], keywords=DEFAULT_KEYWORDS),
        *extract_from_dir(ROOT / "templates", [("**", "jinja2")], {"**": {"trimmed": "true", "silent": "false"}}),
    ]
    return {(context, text) for _, _, text, _, context in found}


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


def test_every_refusal_has_a_sentence(app, language):
    kinds = [kind for kind in StrEnum.__subclasses__() if kind.__name__.endswith("Problem")]
    assert len(kinds) > 4
    assert [code for kind in kinds for code in kind if (kind, code.value) not in SENTENCES] == []


def test_both_forms_of_a_plural_are_used(language):
    plural = next(each for each in messages(language) if each.pluralizable)
    assert [translations(language).ngettext(*plural.id, count) for count in (1, 2)] == list(plural.string)
