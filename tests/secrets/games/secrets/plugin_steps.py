"""A number is picked, which only a step that has yet to run holds."""

from talespin.hooks import Do, Pick, hookimpl


@hookimpl
def before_phase_play():
    return Pick([1, 2, 3], then="answer_pick")


@hookimpl
def answer_pick(answer):
    return [Do("guess"), Do("answer", answer)]
