"""A defender who wins a dogfight takes no bounty."""

from talespin.hooks import Steps, hookimpl


@hookimpl
def instead_of_take_bounty() -> Steps:
    return []
