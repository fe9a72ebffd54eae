"""The referee: rulings on melds, turns and captures."""
