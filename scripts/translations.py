"""Files every text in the `.po` of the part that uses it, keeping its translation, and lists those that lack one.

Run it with the Python in `.venv`, after adding, moving or dropping a text: `python -m scripts.translations`.
"""

from collections import defaultdict
from pathlib import Path

from babel.messages import Catalog, pofile
from babel.messages.extract import extract_from_dir

from companion.settings import ROOT
from companion.web.shared.languages import FOLDER, catalogs
from companion.web.shared.preferences import LANGUAGES

_SHARED = FOLDER / "shared"

#: A context, and a text or its singular and plural.
Text = tuple[str | None, str | tuple[str, ...]]


def texts() -> dict[Text, Path]:
    """Each text in the source, with its folder under `companion/web`. One that several use is in `shared`."""
    found = [
        *extract_from_dir(FOLDER, [("**.py", "python")]),
        *extract_from_dir(ROOT / "templates", [("**", "jinja2")], {"**": {"trimmed": "true", "silent": "false"}}),
    ]
    used_in = defaultdict(set)
    for file, _line, text, _comments, context in found:
        folders = Path(file).parent.parts
        part = FOLDER.joinpath(*folders[: 2 if folders[:1] == ("games",) else 1])
        used_in[context, text].add(part if folders and part.is_dir() else _SHARED)
    return {text: parts.pop() if len(parts) == 1 else _SHARED for text, parts in used_in.items()}


def _listed_in(catalog: Catalog) -> set[tuple[str | None, object]]:
    return {(each.context, each.id) for each in catalog if each.id}


def refile(language: str) -> None:
    """Rewrite, in alphabetical order, each `.po` file that gains or loses a text. The others are left as they are."""
    old = catalogs(language)
    known = {(each.context, each.id): each for catalog in old.values() for each in catalog if each.string}
    # Babel's plural forms are only a start: a language's own files may use fewer.
    plurals = next(iter(old.values()), Catalog(language)).plural_forms
    header = {"Content-Type": "text/plain; charset=utf-8", "Language": language, "Plural-Forms": plurals}
    new: dict[Path, Catalog] = defaultdict(lambda: Catalog(language))
    for (context, text), folder in sorted(texts().items(), key=lambda each: (str(each[0][1]), each[0][0] or "")):
        path, before = folder / f"{language}.po", known.get((context, text))
        if before:
            new[path].add(text, before.string, user_comments=before.user_comments, context=context)
        else:
            new[path].add(text, context=context)
            print(f"{path.relative_to(ROOT)}: {text}")
    for path in old.keys() - new.keys():
        path.unlink()
    for path, catalog in new.items():
        if path in old and _listed_in(old[path]) == _listed_in(catalog):
            continue
        catalog.mime_headers = list(header.items())
        # Babel's own header has the time in it, which would change every file at every run.
        lines = ['msgid ""', 'msgstr ""', *(f'"{name}: {value}\\n"' for name, value in header.items()), "", ""]
        body = "".join(pofile.generate_po(catalog, width=0, omit_header=True))
        path.write_text("\n".join(lines) + body.rstrip() + "\n", encoding="utf-8", newline="\n")


if __name__ == "__main__":
    for code in LANGUAGES.keys() - {"en"}:
        refile(code)
