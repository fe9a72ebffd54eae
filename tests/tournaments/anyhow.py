"""Whatever an organiser might do, in any copy of a circle."""

from contextlib import suppress
from dataclasses import replace
from fractions import Fraction

from companion.actions.deleted_tournaments import delete_tournament, deleted_tournaments, restore_tournament
from companion.rules.problems import Impossible
from companion.rules.sheet.changes import Redo, Undo
from companion.rules.tournament import changes
from companion.rules.tournament.play import withdrawal
from companion.rules.tournament.season import Scale, SeasonRules
from companion.rules.tournament.setup import Format
from companion.store.tournaments.choosing import choose_version, saved_versions
from companion.store.tournaments.loading import tournament_row
from companion.store.tournaments.seasons import Season, delete_season, save_season
from companion.store.tournaments.writing import change_tournament, put_names_right
from tests.support.clients import Circle
from tests.tournaments.club import Event, events_in
from tests.transfer.games import export, take_in

_DEEDS = (
    ["draw"] * 3
    + ["play"] * 4
    + ["paper", "round", "swap", "back", "undo", "enter", "leave", "choose", "rare", "season"]
)


def open_any(circle, random):
    kind = random.choice(["swiss", "danese", "round_robin", "knockout", "groups"])
    return Event(
        circle, random.choice([4, 5]), kind, random.choice(["scopa", "scala40"]), best_of=random.choice([1, 3])
    )


def choose(event, which):
    with event.circle.database.reading() as session:
        tips = [each.saved.tip for each in saved_versions(session, event.saved)]
    choose_version(event.circle.database, event.saved, tips[which % len(tips)], tips, f"choice-{which}-{tips[0]}")


def delete(event):
    delete_tournament(event.circle.database, event.circle.id, event.id)


def went_on_differently(event):
    other = Circle(event.circle.client.application)
    take_in(other, export(event.circle))
    events_in(other)[0].on_paper(1, 11, 4)
    event.on_paper(1, 4, 11)
    take_in(event.circle, export(other))


def scored_without_a_swap(event):
    other = Circle(event.circle.client.application)
    take_in(other, export(event.circle))
    [there] = events_in(other)
    there.finish(there.tables[0])
    event.do(changes.Swap(event.saved.now.rounds[0].draw.id, *(table["entrants"][0] for table in event.tables)))
    take_in(event.circle, export(other))


def scored_though_taken_back(event):
    other = Circle(event.circle.client.application)
    take_in(other, export(event.circle))
    events_in(other)[0].finish_round()
    event.do(changes.TakeBack(event.saved.now.rounds[0].draw.id))
    take_in(event.circle, export(other))


def final_with_the_wrong_player(event):
    """Make the tournament a knock-out, draw its final, and turn a semi-final round."""
    now = event.saved.now
    event.do(changes.TakeBack(now.rounds[0].draw.id)).do(changes.Amend(replace(now.setup, format=Format.KNOCKOUT)))
    event.draw().on_paper(1, 11, 4).on_paper(2, 11, 4).draw().on_paper(1, 4, 11, played=1)


def organise_anyhow(circle, random):
    """What the app refuses is simply not done."""
    with circle.database.reading() as session:
        deleted = deleted_tournaments(session, circle.id)
    if deleted and random.random() < 0.3:
        restore_tournament(circle.database, circle.id, deleted[0].id)
    if not (events := events_in(circle)):
        open_any(circle, random)
        return
    event, deed = random.choice(events), random.choice(_DEEDS)
    with suppress(Impossible):
        if deed == "draw" or not event.saved.now.rounds:
            assert event.offer().status_code in (201, 409)
        elif deed == "season":
            _in_a_season(event, random)
        elif deed in ("enter", "leave", "choose", "rare"):
            _see_to(event, deed, random)
        elif event.tables:
            _in_the_round(event, deed, random)


def _in_the_round(event, deed, random):
    played, table = event.saved.now.rounds[-1], random.choice(event.tables)
    if deed == "play" and not table["finished"]:
        event.circle.call("POST", f"games/{table['games'][-1]}/rounds", _a_round(event, table, random))
    elif deed == "paper":
        event.on_paper(table["number"], *random.sample(range(20), 2))
    elif deed == "round":
        for each in event.tables:
            if not each["finished"]:
                event.on_paper(each["number"], 11, 4)
    elif deed == "swap":
        event.do(changes.Swap(played.draw.id, *random.sample(range(4), 2)))
    elif deed == "back":
        event.do(changes.TakeBack(played.draw.id))
    elif deed == "undo":
        event.do(random.choice([Undo(), Undo(), Redo()]))


def _in_a_season(event, random):
    rules, circle = SeasonRules(random.choice(["Inverno", "Estate"]), random.choice(list(Scale))), event.circle
    with circle.database.writing() as session:
        origin = tournament_row(session, event.id).origin
        if random.random() < 0.2:
            delete_season(session, circle.id, "season")
        else:
            save_season(session, circle.id, Season("season", rules, frozenset([origin])))


def _a_round(event, table, random):
    number = len(event.circle.sheet(table["games"][-1])["rounds"]) + 1
    points = random.sample([0, random.choice([3, 150, 150])], 2)
    return {"token": f"t{random.getrandbits(40)}", "number": number, "entry": {"points": points}}


def _see_to(event, deed, random):
    saved, entrant, name = event.saved, random.randrange(4), random.choice(["Zio", "Nonna Pina", "Maria Grazia"])

    def newcomer(enrol, _saved):
        entered = enrol([name], "")
        return random.choice([changes.Enter(entered), changes.Substitute(entrant, entered)])

    if deed == "enter":
        change_tournament(event.circle.database, saved, newcomer)
    elif deed == "leave":
        event.do(random.choice([withdrawal(saved.now, entrant), changes.Deduct(entrant, Fraction(1, 2), "Late")]))
    elif deed == "choose":
        choose(event, random.randrange(6))
    elif random.random() < 0.4:
        delete(event)
    else:
        put_names_right(event.circle.database, saved)
