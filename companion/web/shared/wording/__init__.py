"""Puts cards, names, numbers and refusals into the words of the request's language."""
