"""Games with every kind of change in them, and short words for the API."""

from pathlib import Path

from companion.store.games.bulk_reading import players_of

#: Never rewrite this file: it stands for the exports that people already have.
FORMAT_1 = Path(__file__).with_name("format-1.json").read_bytes()
NAMES = ["Anna", "Niccolò", "=1+1", "007", "Total", "D'Amico", 'Big "T"', "Tom & Jo", "a;b,c", "李", "Vince", "-"]


def export(circle):
    answer = circle.call("GET", "export")
    assert answer.status_code == 200
    return answer.data


def take_in(circle, file, query="", status=201):
    answer = circle.call("POST", f"import{query}", data=file)
    assert answer.status_code == status, answer.text
    return answer


def told(sheet):
    """A sheet without the ids, which are the server's own."""
    return {**sheet, "id": None, "rematch": bool(sheet["rematch"])}


def ids_by_name(circle):
    with circle.database.reading() as session:
        return {row.name: row.id for row in players_of(session, circle.id) if not row.merged_into}


def play_at_random(circle, random):
    """The ids of a game and any rematch. What the rules refuse is simply not part of it."""
    game = random.choice(["scopa", "scala40", "scala40"])
    sides, seats = random.choice([(2, 1), (3, 1), (2, 2)] if game == "scopa" else [(2, 1), (3, 1), (4, 1)])
    names = random.sample(NAMES, sides * seats)
    rules = {} if game == "scopa" else {"preset": random.choice(["classic", "traditional"]), "reentries": 1}
    body = {"game": game, "sides": [names[side::sides] for side in range(sides)], "rules": rules}
    sheet = circle.call("POST", "games", body).json
    for step in range(random.randrange(18)):
        method, path, body = _any_change(sheet, random, step)
        answer = circle.call(method, f"games/{sheet['id']}/{path}", body)
        assert answer.status_code < 500
        sheet = answer.json if answer.status_code < 300 else sheet
    again = circle.call("POST", f"games/{sheet['id']}/rematch").json if random.random() < 0.5 else {}
    return [sheet["id"], *([again["id"]] if "id" in again else [])]


def _any_change(sheet, random, step):
    count, version = len(sheet["sides"]), {"version": sheet["version"]}
    if sheet["may_reenter"]:
        return "POST", "reenter", {**version, "side": sheet["may_reenter"][0]}
    if random.random() < 0.55:
        entry = _any_entry(sheet, random)
        return "POST", "rounds", {"token": str(step), "number": len(sheet["rounds"]) + 1, "entry": entry}
    number = random.randint(1, len(sheet["rounds"]) or 1)
    goal = {"target": random.randint(5, 21)} if sheet["game"] == "scopa" else {"limit": random.randint(60, 200)}
    return random.choice(
        [
            ("PUT", f"rounds/{number}", {**version, "entry": _any_entry(sheet, random)}),
            ("DELETE", f"rounds/{number}?version={sheet['version']}", None),
            ("POST", "undo", version),
            ("POST", "redo", version),
            ("POST", "end", {**version, "winner": random.choice([None, 0, 1])}),
            ("POST", "join", {**version, "name": random.choice(NAMES), "total": random.choice([None, 20]), "after": 0}),
            ("PUT", "seats", {**version, "order": random.sample(range(count), count)}),
            ("PUT", "seats", {**version, "sides": [[random.choice(NAMES)], *sheet["sides"][1:]]}),
            ("PUT", "dealer", {**version, "dealer": random.choice(sheet["sides"])[0]}),
            ("PUT", "rules", {**version, "rules": goal}),
        ]
    )


def _any_entry(sheet, random):
    sides = range(len(sheet["sides"]))
    playing = [side for side in sides if side not in sheet["out"]] or [0]
    if random.random() < 0.2:
        return {"points": [random.choice([None, 0, 3, 7]) if side in playing else None for side in sides]}
    if sheet["game"] == "scala40":
        closer, hands = random.choice(playing), [["K", "7h", "JK"], ["A"], 17, 64, 98, "unopened", "absent"]
        return {
            "closer": closer,
            "hands": [random.choice(hands) if side in playing and side != closer else None for side in sides],
            "one_turn": random.random() < 0.2,
        }
    if random.random() < 0.5:
        piles = [[f"{rank}{'dhs'[side]}" for rank in "A237K"] for side in sides[1:]]
        return {"scope": [1, *[0] * len(piles)], "piles": [None, *piles]}
    winners = {point: random.choice(sides) for point in ("carte", "denari", "settebello", "primiera")}
    return {"scope": [random.randrange(2) for _ in sides], "winners": winners}
