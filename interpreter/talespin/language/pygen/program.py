"""Builds the `Program` that the kernel runs, from a game's symbols and its functions."""

from __future__ import annotations

from collections.abc import Sequence

from talespin.kernel import gained_abilities, links, listeners
from talespin.kernel.observer import Observer
from talespin.kernel.program import CardFace, Entry, Parameter, Program, Secrets
from talespin.language import trees
from talespin.language.check import symbols as sym
from talespin.language.check import typed
from talespin.language.check.analysis import endings
from talespin.language.check.game import TypedGame, direct
from talespin.language.ir import nodes as ir
from talespin.language.pygen.functions import Generator, with_room_to_recurse


def assemble(game: TypedGame, generator: Generator, observer: Observer | None) -> Program:
    symbols, module, function = game.symbols, generator.module, generator.function

    def find_secrets() -> Secrets:
        from talespin.language.secrets import analysis  # only `resample` needs it

        return with_room_to_recurse(lambda: analysis.find(game))

    def entry(
        callee: ir.Callee, symbol: sym.Action | sym.Value, parameters: Sequence[sym.Parameter]
    ) -> Entry:
        given = tuple(Parameter(each.name, each.type) for each in parameters)
        is_shown = isinstance(symbol, sym.Value) and symbol.shown
        defaults = {name: function(routine) for name, routine in callee.defaults.items()}
        return Entry(
            function(callee.exported or callee.entry), given, symbol.result, is_shown, defaults
        )

    def is_stamped(face: CardFace) -> bool:
        switches = any(rule.hook == listeners.SWITCH_HOOK for rule in face.rules)
        return switches and not game.edition.off_cards_switch

    faces = [CardFace("none", "none", {field.name: field.default for field in symbols.fields})]
    for name, card in symbols.cards.items():
        rules = tuple(
            generator.static("rule", each) for each in module.card_rules.get(card.face, ())
        )
        in_play = tuple(each for each in rules if not each.zones)
        in_zones = tuple(each for each in rules if each.zones)
        faces.append(CardFace(name, card.kind.name, card.fields, card.position, in_play, in_zones))
    gains = symbols.of_feature(symbols.values, gained_abilities.VALUE)
    gaining = module.standing(gained_abilities.HOOK) or module.has_zone_rules(gained_abilities.HOOK)
    return Program(
        seat_names=tuple(module.tables["seat names"]),
        automatic=frozenset(symbols.automatic_seats),
        faces=tuple(faces),
        zone_specs={zone.name: zone.spec for zone in symbols.zones},
        variables={variable.spec.name: variable.spec for variable in symbols.variables},
        enums={name: tuple(members) for name, members in symbols.enums.items()},
        phases=tuple(symbols.phases.names()),
        actions={x.key: entry(module.actions[x.key], x, x.given) for x in symbols.actions},
        phase_entries={x.key: entry(module.actions[x.key], x, x.given) for x in symbols.phases},
        values={x.key: entry(module.values[x.key], x, x.parameters) for x in symbols.values},
        forbids={label: function(routine) for label, routine in module.labels.items()},
        routines=generator.infos,
        pauses=generator.pauses,
        kernel=module.kernel,
        features=frozenset(each.source for each in symbols.layers[0].scripts[1:]),
        links=links.among(each.name for each in symbols.variables if each.layer == 0),
        always_switching=bool(module.standing(listeners.SWITCH_HOOK))
        or module.has_zone_rules(listeners.SWITCH_HOOK)
        or len(symbols.values["switched_on"].versions) > 1,
        abilities=function(module.values[gains.key].entry) if gains else None,
        always_gaining=bool(gains and (gains.versions[1:] or gaining)),
        ability_names=generator.ability_names,
        observer=observer,
        blind_picks_by_place=game.edition.blind_picks_by_place,
        merges_copies_by_variables=game.edition.merges_copies_by_variables,
        stamps_every_card=game.has_targets or any(x.is_in_stages for x in symbols.values),
        has_plain_switches=_has_plain_switches(game),
        last_known_values=[value.key for value in symbols.values if value.is_last_known],
        stamped_faces=[is_stamped(face) for face in faces],
        find_secrets=find_secrets,
        find_endings=lambda: endings.find(game),
    )


def _has_plain_switches(game: TypedGame) -> bool:
    value = game.symbols.values["switched_on"]
    rules = game.modifiers(value)
    calls = (node for node in trees.walk(rules) if isinstance(node, typed.Call))
    return (
        len(value.versions) == 1
        and not any(rule.is_standing or rule.in_zones for rule in rules)
        and not any(ir.Effect.RULES in direct(call) for call in calls)
    )
