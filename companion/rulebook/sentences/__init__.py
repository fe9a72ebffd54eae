"""Reads a sentence such as "can I add a 9 to 6 7 8 of hearts?" into a question and a position for the referee.

`grammar.py` finds every `Parse` of the sentence, and the game's `Interpreter` turns each into its `Meaning`s.
"""
