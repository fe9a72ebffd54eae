"""One game in the fragment of a link, small enough for a QR code. `docs/score-links.md` describes the format."""
