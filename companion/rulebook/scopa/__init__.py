"""The rulebook of Scopa, the words that its search knows, and what its sentences mean."""
