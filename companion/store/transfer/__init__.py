"""Data in and out: a circle's export, spreadsheets, simulated games, and deleting a circle."""
