"""Explains a write that the server refused for lack of storage."""

from companion.store.database.room import Lack, NoRoom
from companion.web.shared.languages import N_, _

_SENTENCES = {
    Lack.CIRCLE_FULL: N_(
        "There is no room for this in the circle, which may hold %(megabytes)s MB. All that it has can still be read "
        "and exported. Ask whoever runs this site for more room."
    ),
    Lack.DISK_NEARLY_FULL: N_(
        "This site is nearly out of storage, and keeps the rest for scoring games. "
        "Ask whoever runs it to make room, then try again."
    ),
    Lack.TOO_MUCH_STORED: N_("Too much has been stored from this network today. Try again in %(seconds)s s."),
}


def explain_lack(refusal: NoRoom) -> str:
    return _(_SENTENCES[refusal.lack]) % {"megabytes": refusal.megabytes, "seconds": refusal.seconds}
