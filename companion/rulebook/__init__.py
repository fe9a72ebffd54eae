"""The rulebooks, the search in them, and the reading of typed cards and sentences. Nothing here knows of Flask.

`book.py` reads a game's book, `search/` finds the rules that answer a question, `typed/` reads a list of cards, and
`sentences/` reads a sentence into a question for the referee. Each game with a book has a folder for its own part.
"""
