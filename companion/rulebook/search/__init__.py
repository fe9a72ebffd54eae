"""Finds the rules that answer a question. Start at `index.py`."""
