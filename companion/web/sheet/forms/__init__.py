"""The forms of a game's pages. They read what was typed or tapped into the values that the rules take."""
