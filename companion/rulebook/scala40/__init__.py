"""The rulebook of Scala 40, the words that its search knows, and what its sentences mean."""
