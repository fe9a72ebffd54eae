"""The append-only list of changes that a game or a tournament is stored as."""
