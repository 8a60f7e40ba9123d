"""A bot with a favourite kind of choice: `--seats eager,eager:attack`."""

from talespin import hookimpl


class Eager:
    def __init__(self, generator, setting):
        """`generator` is the bot's own `random.Random`, and `setting` is what follows the colon."""
        self.generator, self.label = generator, setting or "play"

    def choose(self, situation):
        liked = [choice for choice in situation.choices if choice.label == self.label]
        return self.generator.choice(liked or situation.choices)


@hookimpl
def add_bots():
    return {"eager": Eager}
