"""Sends a phone's requests over a bare socket, since a full HTTP client would add its own time to each."""

import gzip
import re
import socket
import time
from dataclasses import dataclass
from urllib.parse import urlencode

_LENGTH = re.compile(rb"(?i)\r\ncontent-length: (\d+)")


@dataclass(frozen=True)
class Answer:
    status: int
    head: bytes
    body: bytes
    milliseconds: float

    def find(self, pattern: str) -> str:
        """Return the first group of `pattern` in the body."""
        return re.search(pattern, (gzip.decompress(self.body) if b"gzip" in self.head else self.body).decode())[1]


class Phone:
    """A browser that holds one key. It reconnects when the server has closed the connection, and that time counts."""

    def __init__(self, port: int, key: str) -> None:
        self.port, self.socket = port, None
        self.cookies = f"companion_keys={key}; companion_zone=Europe/Rome; companion_scala40_mode=hands"
        first = self.ask("/open")
        self.csrf = first.find(r'name="csrf_token" value="([^"]+)"')
        self.cookies += "; " + re.search(r"companion_session=[^;]+", first.head.decode())[0]

    def post(self, path: str, form: dict[str, object]) -> Answer:
        body = urlencode({"csrf_token": self.csrf, **form}, doseq=True)
        return self.ask(path, body, "application/x-www-form-urlencoded")

    def ask(self, path: str, body: str = "", kind: str = "application/json") -> Answer:
        """Send a GET, or a POST if there is a body, and time the whole answer."""
        lines = [f"{'POST' if body else 'GET'} {path} HTTP/1.1", "Host: 127.0.0.1", f"Cookie: {self.cookies}"]
        lines += ["HX-Request: true", "Accept-Encoding: gzip, deflate", "Accept-Language: it-IT,it;q=0.9,en;q=0.8"]
        lines += [f"Content-Type: {kind}", f"Content-Length: {len(body)}"] if body else []
        request = "\r\n".join([*lines, "", body]).encode()
        began = time.perf_counter()
        self.socket = self.socket or socket.create_connection(("127.0.0.1", self.port), timeout=30)
        self.socket.sendall(request)
        received = b""
        while b"\r\n\r\n" not in received:
            received += self._more()
        head, _, content = received.partition(b"\r\n\r\n")
        length = int(found[1]) if (found := _LENGTH.search(head)) else 0
        while len(content) < length:
            content += self._more()
        took = time.perf_counter() - began
        if b"Connection: close" in head:
            self.socket = self.socket.close()
        return Answer(int(head[9:12]), head, content, 1000 * took)

    def _more(self) -> bytes:
        if not (piece := self.socket.recv(1 << 20)):
            raise ConnectionError("The server closed the connection.")
        return piece
