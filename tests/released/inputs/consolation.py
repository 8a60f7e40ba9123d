"""A seat draws a card after its first dogfight."""

from talespin.hooks import Do, Remember, Say, hookimpl


@hookimpl
def after_dogfight(event, data):
    if event.who in data:
        return None
    return [Remember(event.who, True), Say(f"{event.who} is consoled."), Do("draw", 1)]
