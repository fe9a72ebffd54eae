"""A circle's record book: its past games, its players and their statistics."""
