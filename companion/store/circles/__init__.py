"""Circles, their secret links, their players, and the log of what was done to them."""
