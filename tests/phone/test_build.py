"""The command, its pins and what it ships."""

import re
from gettext import GNUTranslations
from io import BytesIO
from pathlib import Path

import pytest
from click.testing import CliRunner

from companion.cli import main
from companion.phone.build import baking, contents, pins, sources
from companion.phone.build.pins import CannotBuild
from companion.phone.build.site import default_cache
from companion.web.shared import reader_files
from companion.web.shared.languages import catalogs, translations
from scripts.phone_pins import needed


def test_the_pins_follow_the_dependencies():
    """If this fails, run: python -m scripts.phone_pins"""
    assert {wheel.name: wheel.version for wheel in pins.wheels()} == needed()


def test_a_dependency_with_no_pin_stops_the_build(monkeypatch, tmp_path):
    monkeypatch.setattr(pins, "requirements", lambda: ["Some_Library>=1"])
    answer = CliRunner().invoke(main, ["phone", str(tmp_path)])
    assert (answer.exit_code, list(tmp_path.iterdir())) == (1, [])
    assert "no pinned wheel of some-library" in answer.output


def test_a_missing_tool_is_named_with_how_to_get_it(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    answer = CliRunner().invoke(main, ["phone", str(tmp_path / "site")])
    assert answer.exit_code == 1
    assert "needs node" in answer.output
    assert "apt install nodejs npm" in answer.output


def test_a_folder_with_other_files_is_left_alone(tmp_path):
    (tmp_path / "index.html").write_text("mine")
    assert "holds other files" in CliRunner().invoke(main, ["phone", str(tmp_path)]).output
    assert (tmp_path / "index.html").read_text() == "mine"


def test_a_runtime_with_another_hash_is_refused(monkeypatch, tmp_path):
    monkeypatch.setattr(sources, "run", lambda command, _: Path(command[-1], f"pyodide-{pins.PYODIDE}.tgz").touch())
    with pytest.raises(CannotBuild, match="does not have the pinned hash"):
        sources.runtime(tmp_path)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.usefixtures("site")
def test_a_wheel_with_another_hash_is_refused(monkeypatch, tmp_path):
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", default_cache().as_uri())
    wheel = pins.wheels()[0]
    with pytest.raises(CannotBuild, match="DO NOT MATCH THE HASHES"):
        sources.wheel_files(tmp_path, [pins.Wheel(wheel.name, wheel.version, "0" * 64)])


@pytest.mark.usefixtures("site")
def test_an_import_of_something_left_out_stops_the_build_even_inside_a_function(monkeypatch, tmp_path):
    app = {"companion/a.py": b"def later():\n    import doctest\n"}
    monkeypatch.setattr(contents, "app", lambda: app)
    cache = default_cache()
    with pytest.raises(CannotBuild, match="No module named 'doctest'"):
        baking.bake(sources.runtime(cache), sources.wheel_files(cache, pins.wheels()), tmp_path, cache, print)


def test_a_first_download_is_under_12_mb_and_the_site_has_every_licence(site):
    on_demand = {site / "licences.txt", *(site / reader_files.FOLDER).iterdir()}
    assert sum(file.stat().st_size for file in site.rglob("*") if file.is_file() and file not in on_demand) < 12e6
    named = {
        pins.name_in(name)
        for name in re.findall(r"^=+\n(.+)\n=+\n\s*\S", (site / "licences.txt").read_text("utf-8"), re.M)
    }
    assert named >= {"card", "htmx", "litert", "pyodide", "python", *(wheel.name for wheel in pins.wheels())}


def test_the_compiled_texts_are_those_of_the_served_app():
    compiled, served = GNUTranslations(BytesIO(contents.app()["companion/web/it.mo"])), translations("it")
    for message in (message for catalog in catalogs("it").values() for message in catalog if message.id):
        if message.pluralizable and not message.context:
            assert all(compiled.ngettext(*message.id, n) == served.ngettext(*message.id, n) for n in (0, 1, 3))
        elif message.context:
            assert compiled.pgettext(message.context, message.id) == message.string
        else:
            assert compiled.gettext(message.id) == served.gettext(message.id)
