"""Sentences that speak of a server or a connection, and what a phone that has none says instead."""

from companion.web.shared.languages import N_

IN_THE_PHONE = {
    "Kept on this phone until the connection is back.": N_("It is kept, and will be saved in a moment."),
    "The sums will show when the connection is back.": N_("The sums will show in a moment."),
    "The game has changed on another phone. Check it, then try again.": N_(
        "The game has changed meanwhile. Check it, then try again."
    ),
    "Add other phones": N_("Other phones"),
    "Everyone with the circle’s link sees it.": N_("It is shown on Home."),
    "From another circle or another site": N_("A copy from a phone or a server"),
    (
        "Exported a circle somewhere else? It arrives here whole, with its players, games and dates, "
        "and this phone gets its link."
    ): N_(
        "Choose a copy from a phone, or an export from a server. If this phone has some of its games, the two are "
        "merged and nothing is doubled. Otherwise it becomes a circle of its own."
    ),
    "Every game, player and link of this circle goes, on every phone.": N_(
        "Every game and player of this circle goes from this phone."
    ),
    "This phone’s link no longer opens this game. Ask whoever gave it to you.": N_(
        "This game is no longer on this phone. If its tournament was deleted, bring that back."
    ),
    "The circle is back, and its links work again.": N_(
        "The circle is back on this phone. It is not syncing with any other."
    ),
    "No connection": N_("One moment…"),
    "There is no connection. Nothing is lost: try again in a moment.": N_(
        "The app did not answer. Nothing is lost: try again in a moment."
    ),
    "There is nothing here. If it is a game, ask someone at the table for its link.": N_(
        "There is nothing here. A game opens only on the phone that keeps it, in the same browser."
    ),
    "This link opens nothing. It may have been cut short or replaced: ask for it again.": N_(
        "This link opens nothing on this phone. A server’s link opens in the browser, at its own address."
    ),
}
