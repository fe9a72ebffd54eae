"""Limits how many imports a process runs at once, so that it has threads and memory left for saving rounds."""

from collections.abc import Callable, Iterable, Iterator
from threading import Lock
from typing import Any

from flask import Flask, Response, request

#: A small import takes two shares and a large one three, so two may run at once but not two large ones.
SHARES = 5
_TURN = "companion.turn"


class Turns:
    """Lends out the process's `SHARES`. A request holds its shares until its response has been sent."""

    def __init__(self) -> None:
        self._held: dict[object, int] = {}
        self._lock = Lock()

    def init_app(self, app: Flask) -> None:
        app.extensions["turns"] = self
        app.after_request(self._hold_while_sending)
        app.teardown_request(lambda _error: self._end(request.environ.pop(_TURN, None)))

    def take(self, shares: int) -> bool:
        """Take `shares` for the current request, and return False if that many are not free."""
        with self._lock:
            turn = request.environ.setdefault(_TURN, object())
            if sum(self._held.copy().values()) - self._held.get(turn, 0) + shares > SHARES:
                return False
            self._held[turn] = shares
            return True

    def _end(self, turn: object) -> None:
        # No lock: the garbage collector may call this while the same thread is inside `take`.
        self._held.pop(turn, None)

    def _hold_while_sending(self, response: Response) -> Response:
        """Keep the turn of a streamed page until its last piece, since its work is done after the request has ended."""
        if response.is_streamed and response.status_code < 300 and (turn := request.environ.pop(_TURN, None)):
            response.response = _then(response.response, lambda: self._end(turn))
            response.call_on_close(lambda: self._end(turn))
        return response


def _then(pieces: Iterable[Any], finish: Callable[[], None]) -> Iterator[Any]:
    try:
        yield from pieces
    finally:
        finish()
