"""The rulebook: its text, its search, and the reader of typed cards."""
