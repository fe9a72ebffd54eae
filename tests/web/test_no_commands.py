"""Players are at a card table, so no page or message tells them to type a command."""

import re

from companion.cli import main
from companion.settings import ROOT
from companion.web.shared.languages import catalogs
from companion.web.shared.preferences import LANGUAGES
from scripts.translations import texts

_OURS = "|".join(main.list_commands(None))
COMMAND = re.compile(
    rf"\b(python3?|pipx?|npm|npx|sudo) [\w-]|\bcompanion ({_OURS})\b|scripts/\w|COMPANION_[A-Z]| --[a-z]{{2}}"
)
COMMENT = re.compile(r"{#.*?#}|^\s*#.*?$", re.S | re.M)


def test_no_text_in_any_language_has_a_command():
    translated = [each.string for code in LANGUAGES for catalog in catalogs(code).values() for each in catalog]
    assert len(translated) > 1000
    assert [text for text in map(str, [*texts(), *translated]) if COMMAND.search(text)] == []


def test_no_template_and_no_chapter_of_a_rulebook_has_a_command():
    files = [*(ROOT / "templates").rglob("*.html"), *(ROOT / "companion/rulebook").rglob("chapters/*.toml")]
    assert len(files) > 100
    assert [file.name for file in files if COMMAND.search(COMMENT.sub("", file.read_text("utf-8")))] == []


def test_the_check_knows_a_command():
    commands = ["“python3 scripts/run.py” starts it", "with “companion import”", "pip install x", "use --data-dir"]
    assert all(map(COMMAND.search, commands))
    assert not COMMAND.search("Card companion keeps the score")
