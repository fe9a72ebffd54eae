"""The progress page of an import. It is streamed as the work is done, so it needs neither a thread nor a script."""

from collections.abc import Callable, Iterator

from flask import Response, current_app, render_template, stream_template
from sqlalchemy.exc import SQLAlchemyError

from companion.rules.problems import Impossible
from companion.store.database.room import NoRoom
from companion.store.games.bulk_reading import saved_games
from companion.store.games.loading import SavedGame
from companion.store.problems import NotFound
from companion.transfer.job import Job, Progress
from companion.web.circles.no_room import explain_lack
from companion.web.shared.context import database
from companion.web.shared.languages import _
from companion.web.shared.wording.problems import explain

#: An import of this many games ends before a bar would be seen. It is run first, so its page gets the proper status.
AT_ONCE = 50
_MOST_LISTED = 10
#: The part of the bar, in percent, for checking the games before they are stored.
_CHECKING = 40


class WatchedImport:
    """An import as its page sees it.

    Once the page has begun, its status cannot change, so a failure is kept in `problem` to be told further down.
    """

    def __init__(self, job: Job, circle_id: str, if_refused: Callable[[], None]) -> None:
        self.job, self.circle_id = job, circle_id
        self.problem: str | None = None
        self._if_refused = if_refused

    def run(self) -> Iterator[Progress]:
        """Run the import, and call `if_refused` before passing a refusal on."""
        try:
            yield from self.job.run()
        except Impossible:
            self._if_refused()
            raise

    def steps(self) -> Iterator[tuple[Progress, int]]:
        """Run the import, and yield a step with the whole job's percentage each time that rises."""
        shown, checked = -1, False
        try:
            for step in self.run():
                checked |= step.stage == "checking"
                percent = _percent(step, checked)
                if percent > shown:
                    shown = percent
                    yield step, percent
        except Impossible as problem:
            self.problem = f"{explain(problem)} {_('Nothing was imported.')}"
        except NoRoom as refusal:
            self.problem = f"{explain_lack(refusal)} {_stopped()}"
        except (SQLAlchemyError, NotFound):
            current_app.logger.exception("An import stopped part of the way")
            self.problem = _stopped()

    def differing(self) -> list[SavedGame]:
        """Load the first few games that went on differently in the file and in the circle."""
        return list(saved_games(database(), self.circle_id, self.job.outcome.differing[:_MOST_LISTED]))


def _percent(step: Progress, checked: bool) -> int:
    """Return how far the whole job is. `checked` says whether the job has a stage of checking."""
    share = step.done / step.total
    if step.stage == "checking":
        return int(_CHECKING * share)
    start = _CHECKING if checked else 0
    return int(start + (100 - start) * share)


def _stopped() -> str:
    return _("The import stopped part of the way. Import the file again to add the rest.")


def show_progress(
    job: Job,
    circle_id: str,
    if_refused: Callable[[], None] = lambda: None,
    template: str = "transfer/progress.html",
    **context: object,
) -> Response:
    """Run an import and answer with its page, under a progress bar if the import is long.

    Another `template` can extend the usual one, to end the page in its own way.
    """
    watched = WatchedImport(job, circle_id, if_refused)
    if job.total <= AT_ONCE:
        list(watched.run())
        return Response(render_template(template, watched=watched, steps=(), **context))
    page = stream_template(template, watched=watched, steps=watched.steps(), **context)
    # nginx would otherwise hold the page back until it is whole.
    return Response(page, headers={"X-Accel-Buffering": "no"})
