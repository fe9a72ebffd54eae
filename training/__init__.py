"""Draws invented cards, and trains the camera's three networks on them. It is no part of the installed package."""
