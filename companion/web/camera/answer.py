"""Answers one tap on the camera's screen. The review travels in the page, so the server remembers nothing.

| `tap` | Does |
|---|---|
| `aim` | Marks the cards of `picture`, a frame of the live view |
| `picture:N` | Adds the cards of `picture`, the player's picture number N, to the review |
| `same`, `other`, `other:INDEX` | Says whether cards that two pictures show are the same cards |
| `open:LOT:INDEX` | Shows the keys that change a card, or that add one past the end of a lot |
| `show` | Shows the review as it is |
| `put:LOT:INDEX:CARD`, `insert:LOT:INDEX:CARD`, `drop:LOT:INDEX`, `split:LOT:INDEX`, `join:LOT` | Corrects the list |
"""

from flask import abort, render_template, request
from pydantic import TypeAdapter

from companion.camera.cards import Sighting, cards_in
from companion.camera.overlap import as_others, as_the_same, overlap_in, settled
from companion.camera.picture import Picture
from companion.camera.place import Place
from companion.camera.review import Crop, Mark, Review, Shot, keyed_in, listed_from, lots_in
from companion.rules.cards import Joker, read_card_or_rank
from companion.web.camera.drawing import crop_round
from companion.web.shared.errors import failure
from companion.web.shared.languages import _
from companion.web.shared.wording.cards import Deck
from companion.web.shared.wording.problems import explain

#: More than two whole packs, with room for cards that two pictures both show. It bounds the work for one request.
MOST_CARDS = 160

_PICTURE, _REVIEW = TypeAdapter(Picture), TypeAdapter(Review)


def answer(place: Place, deck: Deck) -> str:
    """Draw what the request's tap leads to."""
    action, *words = request.form.get("tap", "").split(":")
    try:
        if action == "aim":
            return _live_frame(_PICTURE.validate_json(request.form["picture"]), place, deck)
        review = _posted_review(place)
        if action == "picture":
            review = _with_picture(review, _PICTURE.validate_json(request.form["picture"]), int(words[0]), place)
        elif review is None:
            abort(400)
        elif action == "open":
            lot, index = map(_position, words)
            return _drawn("card", review, place, deck, lot=lot, index=index)
        elif action == "put" and (where := _where_question(review, words, place, deck)):
            return where
        elif action != "show":
            review = _corrected(review, action, words)
    except (ValueError, IndexError):
        abort(400)
    review = settled(review, place)
    if overlap := overlap_in(review):
        return _drawn("overlap", review, place, deck, overlap=overlap)
    problem = place.refusal(review.groups) if review.lots else None
    blamed = problem and problem.facts.get("card", problem.facts.get("rank"))
    return _drawn("review", review, place, deck, refusal=problem and explain(problem, deck=deck), blamed=blamed)


def _drawn(name: str, review: Review, place: Place, deck: Deck, **more: object) -> str:
    state = _REVIEW.dump_json(review).decode()
    return render_template(f"camera/{name}.html", review=review, state=state, place=place, deck=deck, **more)


def _position(word: str) -> int:
    return int(word) if word.isdecimal() else abort(400)


def _where_question(review: Review, words: list[str], place: Place, deck: Deck) -> str | None:
    """Ask where a card lies if it is being added to a meld with a joker, or else give None."""
    lot, index, card = _position(words[0]), _position(words[1]), read_card_or_rank(words[2])
    cards = review.groups[lot] if review.lots else []
    if place.order_counts and 0 < len(cards) <= index and any(isinstance(each, Joker) for each in (*cards, card)):
        return _drawn("where", review, place, deck, lot=lot, card=card)
    return None


def _posted_review(place: Place) -> Review | None:
    if not request.form.get("review"):
        return None
    review = _REVIEW.validate_json(request.form["review"])
    _check_count(len(review.listed))
    return review if place.smallest_meld or len(review.lots) <= 2 else abort(400)


def _check_count(count: int) -> None:
    if count > MOST_CARDS:
        abort(failure(422, "too_many_cards", _("That is more cards than there can be. Show fewer.")))


def _live_frame(picture: Picture, place: Place, deck: Deck) -> str:
    sighting = cards_in(picture)
    listed = [listed_from(seen, 0, place) for seen in sighting.cards]
    # Two frames agree if they have the same cards, whatever the order, and whatever the suits where those do not count.
    names = sorted(str(each.card if place.suits_count else getattr(each.card, "rank", each.card)) for each in listed)
    shot = _shot(sighting, 0, ((0, 0), (picture.width, picture.height)))
    return render_template("camera/frame.html", listed=listed, shot=shot, seen=" ".join(names), deck=deck)


def _shot(sighting: Sighting, number: int, crop: Crop) -> Shot:
    half_hidden = tuple(Mark.of(number, spot) for spot in sighting.half_hidden)
    return Shot(number, crop, bool(sighting.cards), sighting.too_dark, half_hidden)


def _with_picture(earlier: Review | None, picture: Picture, number: int, place: Place) -> Review:
    sighting = cards_in(picture)
    lots = earlier.lots if earlier else keyed_in(place)
    _check_count(len(sighting.cards) + sum(map(len, lots)))
    return Review(lots + lots_in(sighting, number, place), _shot(sighting, number, crop_round(sighting, picture)))


def _corrected(review: Review, action: str, words: list[str]) -> Review:
    overlap = overlap_in(review)
    match action, words:
        case "same", [] if overlap:
            return as_the_same(review, overlap)
        case "other", [] | [_] if overlap:
            return as_others(review, overlap, *map(_position, words))
        case "put", [lot, index, card]:
            return review.put(_position(lot), _position(index), read_card_or_rank(card))
        case "insert", [lot, index, card]:
            return review.insert(_position(lot), _position(index), read_card_or_rank(card))
        case "drop", [lot, index]:
            return review.drop(_position(lot), _position(index))
        case "split", [lot, index]:
            return review.split(_position(lot), _position(index))
        case "join", [lot]:
            return review.join(_position(lot))
    raise ValueError(action)
