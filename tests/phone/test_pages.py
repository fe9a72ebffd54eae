"""The served app's own page tests, run in the phone with the file host shut down.

Left out are those that need a second phone, no JavaScript, a faulty network or the server's database.
"""

from importlib import import_module

import pytest

from tests.support.phone_site import follow, launched_without_games

#: By module, the start of each test's name.
APPLYING = {
    "sheet.test_whole_games": [
        "a_game_of_scopa_entered_in_each",
        "a_game_of_scala_40_with_a_latecomer",
        "three_play_with_39_cards",
        "a_point_or_a_hand_left_blank",
        "a_paper_sheet_with_no_limit",
        "last_used_rules_that_do_not_fit",
    ],
    "sheet.test_several_phones": [
        "a_new_round_shows_without_disturbing",
        "a_double_tap_saves_one_round",
        "undo_and_redo_name_the_change",
        "a_correction_opens_on_what_was_entered",
        "new_rules_warn_before",
        "a_half_entered_round_stays_with_its_players",
    ],
    "sheet.test_penalties": ["a_penalty_is_given_from_the_menu"],
    "sheet.test_correcting_penalties": ["a_penalty_is_corrected_and_removed_from_its_row"],
    "sheet.test_coming_back": ["three_who_go_out_together"],
    "sheet.test_nothing_is_dropped": [
        "a_draft_waits_while_the_game_is_ended",
        "a_draft_keeps_its_round_through_undo",
        "an_undone_round_is_entered_again",
        "a_half_entered_correction_comes_back",
    ],
    "games.scopa.test_impossible_rounds": ["what_ten_coins_settle"],
    "referee.test_in_browser": [
        "the_verdict_follows_each_tap",
        "a_joker_is_tapped",
        "changing_the_cards_after_a_verdict",
        "opened_from_a_game",
    ],
    "learn.test_lessons": ["a_screen_reader_hears_each_pick"],
    "records.test_tidying_up": ["a_year_is_chosen"],
    "rulebook.test_pages": ["the_right_rule_comes_up"],
    "web.test_everyone": ["a_round_of_each_game_is_entered_by_keyboard"],
}


#: The engine takes this for another tab's write, and goes on from the empty database.
FORGET_EVERYTHING = """async () => {
  const { Store } = await import(`${companion.phone.site}assets/any/store.mjs`);
  const writing = await new Store(`companion:${companion.phone.folder}`).transaction("readwrite");
  for (const name of writing.objectStoreNames) writing.objectStore(name).clear();
  await new Promise((done) => (writing.oncomplete = done));
  localStorage.clear();
}"""


@pytest.fixture(scope="module")
def installed(lasting_context, lasting_host):
    """One page for all these tests. It goes to an address as a link would, since loading one would restart Python."""
    lasting_host.reset()
    with launched_without_games(lasting_context, lasting_host) as page:
        page.goto = lambda path: follow(page, path)
        yield page


@pytest.fixture
def phone(installed):
    installed.goto("/phone")
    installed.evaluate(FORGET_EVERYTHING)
    installed.goto("/")
    return installed


@pytest.fixture
def new_phone(phone):
    return lambda: phone


def borrowed(name, starts):
    """Gather some of a module's tests in a class, so that they keep that module's own `game` fixture."""
    module = vars(import_module(f"tests.{name}"))
    members = {}
    for start in starts:
        [found] = [each for each in module if each.startswith(f"test_{start}")]
        members[found] = staticmethod(module[found])
    if "game" in module:
        members["game"] = pytest.fixture(name="game")(lambda self, circle: module["game"].__wrapped__(circle))
    return type(f"Test_{name.replace('.', '_')}", (), members)


globals().update({each.__name__: each for each in map(borrowed, APPLYING, APPLYING.values())})
