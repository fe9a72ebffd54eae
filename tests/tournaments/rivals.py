"""A tournament that has gone on differently in many places."""

import json

from tests.support.clients import Circle
from tests.tournaments.club import Event, events_in
from tests.transfer.games import export, take_in


def file_with_versions(app, versions, penalties):
    """An export of a tournament in which each version has given penalties of its own."""
    file = json.loads(export(Event(Circle(app), 4).draw().circle))
    [filed] = file["tournaments"]
    start = filed["changes"]

    def penalty(version, number):
        name = f"v{version}-{number}"
        return {"id": name, "at": start[-1]["at"], "kind": "penalty", "entrant": 0, "points": "1", "reason": name}

    every = [[*start, *(penalty(version, number) for number in range(penalties))] for version in range(versions)]
    filed["changes"], filed["versions"] = every[0], every[1:]
    return file


def with_versions(circle, versions, penalties):
    answer = take_in(circle, json.dumps(file_with_versions(circle.client.application, versions, penalties)))
    assert answer.status_code == 201, answer.json
    return events_in(circle)[0]
