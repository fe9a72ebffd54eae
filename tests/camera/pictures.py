"""Made-up findings of the card reader, so that a test can say exactly what a picture shows."""

from companion.rules.cards import Joker, Suit, read_card

WIDTH, HEIGHT = 1600, 1200
_STEP, _ROW = 100, 380


def _chances(count, likeliest, chance):
    return [chance if each == likeliest else (1 - chance) * (each == (likeliest + 1) % 4) for each in range(count)]


def corner(word, x, y):
    card = read_card(word.strip("?~#"))
    rank, suit = (13, 0) if isinstance(card, Joker) else (card.rank - 1, list(Suit).index(card.suit))
    is_hidden = word.endswith("#")
    return {
        "at": [x, y],
        "up": [0, -44],
        "across": [150, 0],
        "down": [0, 220],
        "found": 0.99,
        "ranks": [1 / 14] * 14 + [0] if is_hidden else _chances(15, rank, 0.6 if word.endswith("?") else 1),
        "suits": _chances(4, suit, 0.6 if word.endswith("~") else 1),
        "covered": 0.99 if is_hidden else 0,
    }


def picture(text="", light=0.9):
    """A picture of overlapping cards in rows, such as "5h 6h 7h / Ks Kd JK".

    After a card, `?` makes its rank doubtful, `~` makes its suit doubtful, and `#` hides half its corner.
    """
    corners = [
        corner(word, 90 + _STEP * column, 120 + _ROW * row)
        for row, words in enumerate(text.split("/"))
        for column, word in enumerate(words.split())
    ]
    return {"width": WIDTH, "height": HEIGHT, "light": light, "corners": corners, "pairs": []}
