"""RANGE is halved, after every other plugin has changed it."""

from talespin import hookimpl


@hookimpl(wrapper=True)
def modify_range():
    value = yield
    return value // 2
