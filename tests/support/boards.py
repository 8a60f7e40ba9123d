"""What a seat's board shows."""

from talespin.presentation import scene
from talespin.presentation.seat_view import SeatView


def parts(game, state, seat="p1"):
    """Each part by name, such as `ring` or `p2.hand`."""
    drawn = scene.board(game, SeatView(state, seat))
    return {".".join(filter(None, [x["seat"], x["name"]])): x for x in scene.every_part(drawn)}
