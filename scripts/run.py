"""Runs the app from a checkout. Arguments go to `companion`; with no command it is `serve`."""

import os
import sys

from environment import hand_over, prepare

if __name__ == "__main__":
    arguments = sys.argv[1:]
    if not arguments or (arguments[0].startswith("-") and arguments[0] != "--help"):
        arguments.insert(0, "serve")
    prepare(*["postgres"] if os.environ.get("COMPANION_DATABASE_URL", "").startswith("postgres") else [])
    hand_over("-m", "companion", *arguments)
