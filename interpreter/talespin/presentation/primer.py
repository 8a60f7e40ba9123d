"""How to play TaleSpin, in few enough words to read before the first turn."""

from __future__ import annotations

from talespin.loading import Game


def paragraphs(game: Game, packed: str = "") -> list[str]:
    """`packed` says how the board shows packed cargo."""
    goal, maneuvers = game.options["cargo_goal"], game.options.get("maneuvers", 3)
    found = [
        f"Get {goal} cargo into your hold. Each turn you draw, play cards, and roll to fly round "
        "the ring. Where your SHIPPING meets a Location's RECEIVING, you pack any card face down"
        f"{packed}. If it is opened and is not Cargo or an Artifact, it is lost. Your "
        "last must be a real Cargo card."
    ]
    if "covers" in game.symbols.zones:
        found.append(
            "You may ship only in a turn in which you beat Khan in a dogfight, so attack before "
            f"you roll. You play {maneuvers} maneuvers, your own card or Pilot first, and he wins "
            "if he turns up one stronger than your strongest. Each Damage icon on yours can then "
            "open or wreck his cargo, or lift a cover."
        )
        found.append(
            f"Khan loads a cargo every turn and wins at {goal}, or when the deck runs out, or when "
            "the red characters that you draw cover all 12 Locations. You can play only blue "
            "characters and Artifacts; any card serves as a maneuver or as cargo."
        )
    else:
        found.append(
            "Once a turn you may attack a rival within your RANGE, or at any distance with a "
            f"Pilot. Any card serves as a maneuver. The defender must block {maneuvers} of them, "
            "each with one as strong. If one gets through, each Damage icon opens or wrecks a "
            "cargo or forces a discard."
        )
    layers = game.symbols.layers
    last = max(
        game.symbols.zones[name].layer for name in ("ring", "covers") if name in game.symbols.zones
    )
    if any(layer.role in ("ruleset", "plugin") for layer in layers[last + 1 :]):
        found.insert(0, "These are the usual rules, which your variant or house rules may change.")
    return found
