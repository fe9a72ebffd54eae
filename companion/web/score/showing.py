"""The page with the QR code and the link that carry a game, and the page that they open."""

from contextlib import suppress

import segno
from flask import render_template, request, url_for
from markupsafe import Markup
from sqlmodel import Session

from companion.store.database.tables import GameRow, now
from companion.store.games.loading import SavedGame, live_game_row, load_game
from companion.store.games.series import earlier_results, games_before, match_at
from companion.transfer.limits import LONGEST_FRAGMENT
from companion.transfer.score_link.fragment import FOR_A_CHAT, FOR_A_CODE, write_fragment
from companion.transfer.score_link.game import pack_game
from companion.web.score.blueprint import bp
from companion.web.score.figures import figures_of
from companion.web.shared.access import game_access
from companion.web.shared.addresses import is_this_device, public_url
from companion.web.shared.assets import asset_url
from companion.web.shared.context import database, in_the_phone
from companion.web.shared.preferences import language
from companion.web.sheet.table import CardTable

#: Where a phone site has the score's page. Every service worker leaves `parts/` to the host, so the page opens with no
#: engine whichever build the reader has. Links that were sent name it, so it can never move.
PAGE_IN_A_SITE = "parts/score.html"
#: The version of the densest QR code that is offered, which is 157 modules wide.
DENSEST_CODE = 35
#: The bytes in a code of about version 25, which still has 3 px to a module on an ordinary phone.
EASILY_SCANNED = 1200


@bp.get("/games/<game_id>/score")
def show(game_id: str) -> str:
    """Show the game as it stands, as a QR code and a link. Whoever may watch the game may show it."""
    role = game_access(game_id).role
    with database().reading() as session:
        row = live_game_row(session, game_id)
        saved = load_game(session, row)
        packed, games = _pack(session, row, saved)
    page = request.url_root + PAGE_IN_A_SITE if in_the_phone() else public_url(url_for(".page"))
    fragment = write_fragment(packed, FOR_A_CHAT)
    return render_template(
        "score/show.html",
        table=CardTable(saved, role),
        games=games,
        link=f"{page}#{fragment}" if len(fragment) <= LONGEST_FRAGMENT else None,
        code=_code(page, write_fragment(packed, FOR_A_CODE)),
        only_here=is_this_device(page),
    )


def _pack(session: Session, row: GameRow, saved: SavedGame) -> tuple[bytes, int]:
    """Pack the game with those before it this evening. Give the bytes, and the number of games in them.

    If that would make the code hard to scan, pack only the earlier games that count in a best of three or five.
    """
    figures, match = figures_of(saved, now()), match_at(saved, earlier_results(session, saved))

    def last(count: int) -> list[GameRow]:
        # Another phone may start a rematch of a tournament's game. Linked to that game, it would come back to the
        # organiser as one of the table's games.
        return [each for each in games_before(session, saved, count) if each.tournament_key == row.tournament_key]

    evening, needed = last(match.evening.games - 1), last(match.tally.games - 1 if match.best_of else 0)
    packed = pack_game(session, row, figures, evening)
    if len(packed) <= EASILY_SCANNED or len(needed) == len(evening):
        return packed, len(evening) + 1
    return pack_game(session, row, figures, needed), len(needed) + 1


def _code(page: str, fragment: str) -> Markup | None:
    """Draw a link as a QR code, or give None if a camera could not be trusted to read it from a phone's screen."""
    # The digits go in a segment of their own, which is then in numeric mode. They are as good as random, so any mask
    # suits them, and trying all eight would take most of the page's time.
    segments = [f"{page}#{fragment[:2]}", fragment[2:]]
    with suppress(segno.DataOverflowError):
        code = segno.make_qr(segments, error="l", mask=2)  # type: ignore[arg-type]
        if int(code.version) <= DENSEST_CODE:
            return Markup(code.svg_inline(omitsize=True, light="#fff"))
    return None


@bp.get("/score")
def page() -> str:
    """The page that a server's links open. Its script draws the score from the fragment, which never comes here."""
    return render_template(
        "score/page.html",
        words={language(): Markup(render_template("score/words.html"))},
        file=asset_url,
        icon_url=asset_url("icon.svg"),
        keep_url=url_for(".keep"),
    )
