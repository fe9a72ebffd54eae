"""The rules of the games and of tournaments, as frozen values and pure functions with no I/O and no sentences."""
