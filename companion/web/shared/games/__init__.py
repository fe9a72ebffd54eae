"""What the pages need to know about any game: its parts, its titles, its house rules and its round form."""
