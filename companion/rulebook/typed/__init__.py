"""Reads cards as people type them. A text becomes words, the words pieces, and the pieces cards (`cards.py`)."""
