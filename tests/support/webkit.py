"""A phone in WebKitGTK, which shares its engine and its storage with Safari."""

import json
import os
import select
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

#: In seconds. It is long enough for a first launch on a busy machine.
PATIENCE = 120


class ScriptError(Exception):
    pass


class WebKit:
    def __init__(self, window):
        self.window = window

    def evaluate(self, expression):
        print(json.dumps(expression), file=self.window.stdin, flush=True)
        assert select.select([self.window.stdout], [], [], PATIENCE)[0], f"No answer to {expression}"
        line = self.window.stdout.readline()
        assert line, "WebKitGTK has ended. It needs the package libwebkit2gtk-4.1-0, and a display."
        answer = json.loads(line)
        if "error" in answer:
            raise ScriptError(answer["error"])
        return answer.get("value")

    def expect(self, expression, wanted=True):
        """Waits until the expression has that value. It may fail meanwhile, as it does in a page that is loading."""
        deadline, found = time.monotonic() + PATIENCE, None
        while found != wanted:
            assert time.monotonic() < deadline, f"{expression} is {found!r}, and not {wanted!r}"
            time.sleep(0.1)
            try:
                found = self.evaluate(expression)
            except ScriptError as error:
                found = error

    def tap(self, selector):
        self.expect(f"Boolean(document.querySelector({selector!r}))")
        self.evaluate(f"document.querySelector({selector!r}).click()")

    def type(self, selector, *texts):
        """Into the first fields that match, in their order."""
        self.expect(f"Boolean(document.querySelector({selector!r}))")
        for place, text in enumerate(texts):
            self.evaluate(f"document.querySelectorAll({selector!r})[{place}].focus()")
            self.evaluate(f"document.execCommand('insertText', false, {str(text)!r})")

    def signal_network_process(self, number):
        """Only this browser's own, which is a child of its window."""
        found = subprocess.check_output(["pgrep", "--parent", str(self.window.pid), "WebKitNetwork"], text=True)
        os.kill(int(found), number)


@contextmanager
def webkit(profile, address):
    """A browser that opens at `address`. Its storage is in the folder `profile`, and so outlasts it."""
    command = [sys.executable, Path(__file__).with_name("webkit_window.py"), address]
    (profile / "cache").mkdir(exist_ok=True)
    folders = {"XDG_DATA_HOME": str(profile / "data"), "XDG_CACHE_HOME": str(profile / "cache")}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, env=os.environ | folders, start_new_session=True, **pipes) as window:
        try:
            yield WebKit(window)
        finally:
            os.killpg(window.pid, signal.SIGKILL)
