"""Run a tournament: its draws, the results at its tables, and its standings.

A tournament is a list of changes (`changes.py`). `play.py` checks a new change, and `tournament.py` folds the list
together with the results of the tables' games. `draws.py` makes the next round, with a module for each format, and
`corrections.py` mends a knock-out round that was drawn from a wrong result.
"""
