"""The rules of Scala 40: scoring and checking a round here, and ruling on moves in `referee/`."""
