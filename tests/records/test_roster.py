import pytest

from companion.actions.players import RosterProblem, merge_players, rename_player
from companion.actions.whole_game import delete_game
from companion.rules.problems import Impossible
from companion.rules.sheet.changes import Undo
from companion.store.games import edits
from companion.store.problems import NotFound, StoreProblem


def refusal(family, write, *arguments):
    with pytest.raises(Impossible) as refused:
        family.do(write, *arguments)
    return refused.value


def merge(family, name, into):
    family.do(merge_players, family.players[name], family.players[into])


def seated(family, game):
    return list(family.load(game).side_names.values())


def test_case_and_spacing_do_not_make_a_new_player(family):
    family.play("scopa", [["anna"], ["Marco"]], [11, 4])
    family.play("scopa", [["Anna "], ["MARCO"]], [11, 4])
    assert {name: record.played for name, record in family.records("scopa").items()} == {"anna": 2, "Marco": 2}


def test_players_are_listed_alphabetically_whatever_their_case_or_accent(family):
    family.play("scopa", "Zio Èlia ada Fabio", [11, 4, 0, 0])
    assert list(family.players) == ["ada", "Èlia", "Fabio", "Zio"]


@pytest.mark.parametrize("name", ["Anna", "Nonna Anna"])
def test_a_new_name_shows_on_sheets_already_read(family, name):
    game, other = family.play("scopa", "anna Marco", [11, 4]), family.play("scopa", "Zio Marco", [11, 4])
    assert seated(family, game) == ["anna", "Marco"]
    assert family.do(rename_player, family.players["anna"], f" {name} ") == name
    assert seated(family, game) == [name, "Marco"]
    assert family.records("scopa")[name].won == 1
    assert family.page().games[1].sides[0].names == (name,)
    assert family.load(other).stamp == other.stamp


def test_a_new_name_reaches_a_game_where_only_an_undo_would_show_it(family):
    game = family.play("scala40", "Ada Marco", end=False)
    family.change(game, edits.reseat(game.sheet.side_ids, [["Ada"], ["Lucia"]]))
    family.do(rename_player, family.players["Marco"], "Marcone")
    assert list(family.change(game, Undo()).side_names.values()) == ["Ada", "Marcone"]


def test_a_name_must_be_free_and_not_blank(family):
    family.play("scopa", "Ada Marco", [11, 4])
    taken = refusal(family, rename_player, family.players["Ada"], "marco")
    assert (taken.code, taken.facts["text"]) == (RosterProblem.NAME_TAKEN, "Marco")
    assert refusal(family, rename_player, family.players["Ada"], " ").code is StoreProblem.NAME_BLANK


def test_merging_gives_one_player_both_histories(family):
    games = [family.play("scopa", f"{name} Marco", [11, 4]) for name in ("Beppe", "Giuseppe", "Peppino")]
    assert seated(family, games[2]) == ["Peppino", "Marco"]
    merge(family, "Peppino", "Giuseppe")
    merge(family, "Giuseppe", "Beppe")
    assert list(family.players) == ["Beppe", "Marco"]
    assert [seated(family, game) for game in games] == [["Beppe", "Marco"]] * 3
    beppe = family.records("scopa")["Beppe"]
    assert (beppe.played, beppe.streak, beppe.against[family.players["Marco"]].ahead) == (3, 3, 3)
    assert len(family.listed(player=family.players["Beppe"])) == 3
    family.do(rename_player, family.players["Beppe"], "Peppino")
    assert [seated(family, game) for game in games] == [["Peppino", "Marco"]] * 3


def test_a_game_goes_on_after_a_merge(family):
    family.play("scopa", "Beppe Marco", [11, 4])
    game = family.play("scopa", "Giuseppe Marco", [5, 4], end=False)
    merge(family, "Giuseppe", "Beppe")
    family.add_round(game, [6, 0])
    assert family.records("scopa")["Beppe"].won == 2
    assert len(family.listed(player=family.players["Beppe"])) == 2


@pytest.mark.parametrize("table", ["Ada Marco", "Ada+Marco Lucia+Beppe"])
def test_two_who_sat_at_one_table_cannot_be_one_person(family, table):
    game = family.play("scopa", table, [11, 4])
    family.do(delete_game, game.id)
    refused = refusal(family, merge_players, family.players["Ada"], family.players["Marco"])
    assert refused.code is RosterProblem.PLAYED_TOGETHER
    assert (refused.facts["game_id"], refused.facts["deleted"]) == (game.id, True)


def test_nor_can_they_if_a_redo_would_seat_them_together(family):
    game = family.play("scala40", "Ada Marco", end=False)
    family.change(game, edits.join("Lucia", None, None))
    family.change(game, Undo())
    refused = refusal(family, merge_players, family.players["Lucia"], family.players["Ada"])
    assert refused.code is RosterProblem.PLAYED_TOGETHER


@pytest.mark.parametrize(("name", "into"), [("Adda", "Ada"), ("Ada", "Adda")])
def test_a_misspelling_can_be_merged_with_the_name_that_took_its_seat(family, name, into):
    game = family.play("scala40", "Adda Marco", end=False)
    family.change(game, edits.reseat(game.sheet.side_ids, [["Ada"], ["Marco"]]))
    merge(family, name, into)
    assert family.listed(player=family.players[into]) == [game.id]
    assert list(family.change(game, Undo()).side_names.values()) == [into, "Marco"]


def test_nobody_is_merged_with_themselves_or_with_another_circles_player(family, new_family):
    others = new_family(family.database)
    for each in (family, others):
        each.play("scopa", "Ada Marco", [11, 4])
    ada = family.players["Ada"]
    assert refusal(family, merge_players, ada, ada).code is RosterProblem.MERGE_WITH_SELF
    with pytest.raises(NotFound):
        family.do(merge_players, ada, others.players["Marco"])
    with pytest.raises(NotFound):
        others.do(rename_player, ada, "Eva")
