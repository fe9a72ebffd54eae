"""The rules of both games: frozen values and pure functions, with no I/O and no sentences."""
