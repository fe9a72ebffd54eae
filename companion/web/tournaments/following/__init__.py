"""The pages that a tournament's read-only link opens: a player's own page, and the screen for the hall."""
