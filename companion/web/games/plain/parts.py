"""What the plain sheet supplies to the pages and the API."""

from companion.web.games.plain.form import PlainForm
from companion.web.shared.games.parts import GameParts, Words
from companion.web.shared.languages import N_

PARTS = GameParts(
    title=N_("Another game"),
    line=N_("A plain sheet for Briscola, Burraco, Ramino…"),
    emblem="carte",
    tables=N_("The sheet is for two to six sides, alone or in equal teams, with at most twelve players."),
    form=PlainForm,
    options={
        "title": Words(N_("What are you playing?"), N_("Each title has statistics of its own.")),
        "lowest_wins": Words(N_("The lowest total wins"), N_("When off, the highest does.")),
        "target": Words(
            N_("Play to"), N_("The game ends when a total reaches this. It may stay empty."), {None: N_("No limit")}
        ),
        "deals": Words(N_("Rounds"), N_("The game ends after so many. It may stay empty."), {None: N_("No limit")}),
    },
    presets={},
    up_front=("title", "lowest_wins", "target", "deals"),
)
