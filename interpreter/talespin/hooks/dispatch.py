"""Registers a game's hooks with pluggy, which orders them, calls them and runs their wrappers.

Each hook is a rule of its own, so that scripts' rules can come between two of them and each sees
what the last one did. That rule calls its one hook. If a name has wrappers, the rule of the
outermost calls all the hooks of that name, and the others do nothing.
"""

from __future__ import annotations

from collections.abc import Callable, Generator, Sequence
from types import ModuleType
from typing import TYPE_CHECKING, Any

import pluggy

from talespin.hooks import specs
from talespin.hooks.sequential import Call

if TYPE_CHECKING:
    from talespin.hooks.play_hooks import Link


def connect(links: Sequence[Link]) -> None:
    """Give each link its caller, and its place among the rules. They come in the order given."""
    manager = pluggy.PluginManager(specs.PROJECT)
    for name in dict.fromkeys(link.hook.name for link in links):
        _connect(manager, name, [link for link in links if link.hook.name == name])


def _connect(manager: pluggy.PluginManager, name: str, links: Sequence[Link]) -> None:
    def spec(call: Call) -> None:
        """Each hook takes its own arguments from the call, since `data` is its plugin's."""

    marked = specs.hookspec(spec, firstresult=links[0].takes_first_result)
    manager.add_hookspecs(_holder(name, marked))
    wrappers = [link for link in links if link.hook.is_wrapper]
    plain = [link for link in links if not link.hook.is_wrapper]
    if links[0].timing == "instead of":  # the latest plugin first
        plain.sort(key=lambda link: -link.host.layer)

    # pluggy calls the last to be registered first, but a new `trylast` after all the others.
    last = [link for link in plain if link.hook.options.get("trylast")]
    holders = {}
    for link in (*(each for each in reversed(plain) if each not in last), *last, *wrappers):
        holders[link] = _holder(name, specs.hookimpl(_adapter(link), **link.hook.options))
        manager.register(holders[link], str(id(link)))
    caller = getattr(manager.hook, name)
    link_of = {holder: link for link, holder in holders.items()}
    order = [link_of[each.plugin] for each in reversed(caller.get_hookimpls())]

    others = set(holders.values())
    if wrappers:
        fallback = _holder(name, specs.hookimpl(lambda call: order[0].fallback(call), trylast=True))
        manager.register(fallback, name)
        others.add(fallback)
    for rank, link in enumerate(order[len(wrappers) :], 1):
        if not wrappers or link.timing == "instead of":  # which also runs for what another one does
            rest = others - {holders[link]}
            link.caller = manager.subset_hook_caller(name, rest) if rest else caller
        if link.hook.options.get("trylast"):
            link.place = plain[-1].host.layer, rank
        elif link.hook.options.get("tryfirst"):
            link.place = plain[0].host.layer, rank - len(order) - 1
    if wrappers:
        outermost, layer = order[0], max(each.host.layer for each in plain or wrappers)
        outermost.caller = caller
        for link in wrappers:
            link.wrapped = plain
        outermost.place = layer, -len(order) - 1 if outermost.timing == "instead of" else 1


def _holder(name: str, function: Callable[..., Any]) -> ModuleType:
    holder = ModuleType(name)
    setattr(holder, name, function)
    return holder


def _adapter(link: Link) -> Callable[..., Any]:
    def wrapper(call: Call) -> Generator[None, Any, Any]:
        return (yield from link.wrap(call))

    return wrapper if link.hook.is_wrapper else lambda call: link.implement(call)
