"""Runs a plugin's wrapper, plain or `async`, as the generator that pluggy expects.

A wrapper runs the other Python hooks of its name at its `yield`. The last one given is the
outermost. Wrapped hooks run together, at the place of the latest plugin among them, and a script's
rule is never inside a wrapper.

- In `modify_` and `forbid_`, `yield` gives the value, or whether the choice is withheld. The
  wrapper returns the same or another.
- In `offer_in_`, it gives a list of what each hook returned. The wrapper returns the offers.
- In an `async` `before_` or `after_`, it ends when the others have done everything. In an `async`
  `instead_of_`, it then gives the result. These wrappers return nothing.
- In a plain `before_`, `after_` or `instead_of_`, it gives the steps that hooks returned, and the
  wrapper returns the steps to run. An `async` hook has run by then, as have the steps before it.
"""

from __future__ import annotations

from collections.abc import Callable, Generator
from typing import Any

from talespin.errors import ScriptError
from talespin.hooks import sequential
from talespin.hooks.sequential import Call, Unwind
from talespin.hooks.task_builder import TaskBuilder
from talespin.kernel import tasks

_ONE_YIELD = "a wrapper must reach `yield` exactly once, which is where the other hooks run"


def plain(
    call: Call, builder: TaskBuilder, generator: Generator[None, Any, Any], acting: str | None
) -> Generator[None, Any, tuple[Any, Any]]:
    """Give what the wrapper was sent at its `yield`, and what it returns."""

    def advance(method: str, argument: Any) -> tuple[bool, Any]:
        try:
            return False, getattr(generator, method)(argument)
        except StopIteration as end:
            return True, end.value

    def resume(method: str, argument: Any) -> tuple[bool, Any]:
        found: tuple[bool, Any] = tasks.call_plugin(
            call.state, 0, acting, builder.site.call, advance, method, argument
        )
        return found

    return (yield from _around(builder, generator, resume, lambda result: result))


def awaiting(
    call: Call, builder: TaskBuilder, generator: Any, finish: Callable[[Any], Any]
) -> Generator[None, Any, None]:
    """`finish` carries out what the other hooks returned, and gives what the `yield` is to."""

    async def advance(method: str, argument: Any) -> tuple[bool, Any]:
        try:
            return False, await getattr(generator, f"a{method}")(argument)
        except StopAsyncIteration:
            return True, None

    yield from _around(builder, generator, lambda *x: call.drive(builder, advance(*x)), finish)


def _around(
    builder: TaskBuilder,
    generator: Any,
    resume: Callable[[str, Any], tuple[bool, Any]],
    finish: Callable[[Any], Any],
) -> Generator[None, Any, tuple[Any, Any]]:
    try:
        if resume("send", None)[0]:
            raise builder.site.error(_ONE_YIELD)
        try:
            result = yield
        except Exception as error:
            result, (is_done, returned) = None, _throw(resume, error)
        else:
            if isinstance(getattr(result, "exception", None), Unwind):  # given to a `hookwrapper`
                return None, None
            is_done, returned = resume("send", finish(result))
        if not is_done:
            raise builder.site.error(_ONE_YIELD)
        return result, returned
    finally:
        sequential.stop(generator)


def _throw(resume: Callable[[str, Any], tuple[bool, Any]], error: Exception) -> tuple[bool, Any]:
    """A wrapper gets the exception that a hook raised. If it lets it pass, that hook is blamed."""
    raised = error.__cause__ if isinstance(error, ScriptError) and error.__cause__ else error
    try:
        return resume("throw", raised)
    except ScriptError as again:
        raise (error if again.__cause__ is raised else again) from again.__cause__
