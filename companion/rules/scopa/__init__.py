"""The rules of Scopa: scoring and checking a round, and ruling on a play."""
