from companion.web.lazy import web_module
from companion.web.routes import PAGES
from companion.web.shared.templating import OF_FEATURES


def test_every_function_that_is_imported_on_first_use_exists():
    named = [(module, function) for (_, module), pages in PAGES.items() for _, _, function in pages]
    named += [(module, function) for module, functions in OF_FEATURES.items() for function in functions]
    assert [each for each in named if not callable(getattr(web_module(each[0]), each[1], None))] == []
