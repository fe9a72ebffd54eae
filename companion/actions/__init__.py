"""Changes that touch several parts of the store in one transaction, such as a round that settles a tournament."""
