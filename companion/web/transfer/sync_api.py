"""The API route that is the server's half of syncing with a phone."""

from flask import abort, request

from companion.store.circles.links import Link
from companion.transfer.limits import MOST_VALUES_IN_OFFER
from companion.transfer.sync.exchange import Offer, Reply, answer, values_beside_file
from companion.web.api.operation import Routes
from companion.web.api.requests import read_json
from companion.web.shared.context import database
from companion.web.shared.errors import failure
from companion.web.shared.languages import _
from companion.web.shared.rates import admit_import
from companion.web.shared.sizes import LARGEST_BODY
from companion.web.transfer.admission import allow_upload

routes = Routes("transfer")

_TAKES_AN_OFFER = {
    "requestBody": {"required": True, "content": {"application/json": {"schema": Offer.model_json_schema()}}}
}


@routes("POST", "sync", described=_TAKES_AN_OFFER)
def sync(circle: Link) -> Reply:
    """Merge what a phone sends, and give it what it asks for. Sending the same again does no harm."""
    # The body is read here, after the key has been checked, since only a circle's key may send one this large.
    is_small = request.content_length is not None and request.content_length <= LARGEST_BODY
    if not is_small:
        allow_upload()
    if values_beside_file(request.get_data()) > MOST_VALUES_IN_OFFER:
        abort(failure(413, "too_large", _("That is too many games to sync at once. Import an export of them first.")))
    offered = read_json(Offer, request.get_data() or b"{}")
    # Phones ask for news every few seconds, and that must not use up the imports of their network.
    if is_small and offered.file is not None:
        admit_import(len(offered.file))
    return answer(database(), circle.circle_id, offered)
