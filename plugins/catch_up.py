"""A seat with less cargo than every opponent draws one more card each turn."""

from talespin.hooks import Do, Event, Say, Steps, hookimpl


@hookimpl
def after_phase_draw(event: Event) -> Steps | None:
    seat = event.who
    if all(len(seat.hold) < len(rival.hold) for rival in seat.opponents):
        return [Say(f"{seat} is behind, and catches up."), Do("draw", 1, who=seat)]
    return None
