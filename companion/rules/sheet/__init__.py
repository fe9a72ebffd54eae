"""Keep the score of any game.

A game is a list of changes (`changes.py`). `play.py` checks a new change, and `fold.py` turns the list into the score
sheet (`sheet.py`). What differs between games is behind the `Game` class in `game.py`.
"""
