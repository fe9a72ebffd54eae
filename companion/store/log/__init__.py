"""The append-only log in which games and tournaments are both stored, and how a write to it is planned."""
