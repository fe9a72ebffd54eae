"""Runs all the tests, those in a browser too. Arguments go to pytest: `--hosting` is for PostgreSQL and nginx."""

import os
import shutil
import subprocess
import sys

from environment import PYTHON, ROOT, hand_over, prepare

_LAUNCH = "from tests.support.browser import chromium\nwith chromium(): pass"


def chromium_starts() -> bool:
    return subprocess.call([PYTHON, "-c", _LAUNCH], stderr=subprocess.DEVNULL) == 0


def get_chromium() -> None:
    """Playwright's own download or, as root in a Debian container, the system's package."""
    print("Getting Chromium for the browser tests.", flush=True)
    if subprocess.call([PYTHON, "-m", "playwright", "install", "chromium"]) == 0 and chromium_starts():
        return
    if shutil.which("apt-get") and os.geteuid() == 0:
        subprocess.call(["apt-get", "update", "-qq"])
        subprocess.call(["apt-get", "install", "-qq", "chromium", "fonts-liberation"], stdout=subprocess.DEVNULL)
    if not chromium_starts():
        sys.exit("Chromium does not start. Install it or Chrome, or set COMPANION_CHROMIUM to its path.")


if __name__ == "__main__":
    os.chdir(ROOT)
    prepare("dev", "postgres")
    if not chromium_starts():
        get_chromium()
    hand_over("-m", "pytest", "--numprocesses=auto", "--maxprocesses=4", *sys.argv[1:])
