import re

from companion.settings import ROOT


def test_every_endpoint_that_the_code_or_a_template_names_in_full_exists(app):
    files = [*(ROOT / "companion" / "web").rglob("*.py"), *(ROOT / "templates").rglob("*.html")]
    named = {name for file in files for name in re.findall(r"""url_for\(["'](\w+\.\w+)["']""", file.read_text("utf-8"))}
    assert "sheet.show" in named
    assert {name for name in named if not name.startswith("phone.")} <= app.view_functions.keys()
