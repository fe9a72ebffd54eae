"""Reads cards as people type them, in three steps.

`spelling.py` splits a text into words. `pieces.py` cuts the words into pieces, each with the tokens that it stands
for: ranks, suits and connectives. `cards.py` pairs the ranks with the suits, and is the one to call.
"""
