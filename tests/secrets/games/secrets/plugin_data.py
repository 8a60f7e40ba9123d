"""p2 writes a number, which only the plugin's data holds."""

from talespin.hooks import Ask, Do, Offer, Remember, hookimpl


@hookimpl
def before_guess(table):
    return Ask(table.p2, "Which?", Offer("write", [1, 2, 3], then="answer_write"))


@hookimpl
def answer_write(answer):
    return Remember("secret", answer)


@hookimpl
def after_guess(data):
    return Do("answer", data["secret"])
