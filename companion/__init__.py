"""A scorekeeper, referee and rulebook for Scopa and Scala 40."""
