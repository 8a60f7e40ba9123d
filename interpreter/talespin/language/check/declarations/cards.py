"""Applies a card's amendments, and checks its fields and abilities against its kind."""

from __future__ import annotations

import dataclasses
from typing import Any

from talespin import limits
from talespin.errors import did_you_mean
from talespin.language import trees
from talespin.language.check import references
from talespin.language.check import symbols as sym
from talespin.language.check.declarations import heard_actions
from talespin.language.check.declarations.constants import Constants
from talespin.language.check.declarations.layers import Definitions, Merged
from talespin.language.check.report import Report
from talespin.language.check.symbols import Layered
from talespin.language.syntax import nodes

TOKEN, BACK_OF = "token", "back_of"  # fields of the kernel's features


def declare(definitions: Definitions, symbols: sym.Symbols, report: Report) -> list[sym.Card]:
    """Returns every card, with any that has another's name and so is only checked."""
    _check_spans(definitions, report)
    for face, merged in enumerate(definitions.of("card"), 1):
        symbols.cards[merged.first.name.text] = _card(merged, face, symbols, report)
    namesakes = [each for each in definitions.duplicates if each.first.category == "card"]
    duplicates = [_card(merged, 0, symbols, report) for merged in namesakes]
    for duplicate in duplicates:
        abilities = [line for line in duplicate.lines if isinstance(line.node, nodes.Ability)]
        for line in (*duplicate.refused, *abilities):
            _refuse(symbols.cards[duplicate.name], line, report)
    return [*symbols.cards.values(), *duplicates]


def fill_in(cards: list[sym.Card], constants: Constants) -> None:
    """Give each card the values of its fields."""
    report, total = constants.report, 0
    defaults = {field.name: field.default for field in constants.symbols.fields}
    for card in cards:
        card.fields = defaults | card.fields
        faulty = [name for name in card.given if not constants.card_field(card, name)]
        is_back = kernel_field(constants.symbols, card, BACK_OF)
        if "copies" not in card.given and (is_back or kernel_field(constants.symbols, card, TOKEN)):
            card.fields["copies"] = 0
        is_sound = card.is_sound and not (faulty or is_back)
        for missing in sorted(card.kind.expected_fields - set(card.given)) if is_sound else ():
            message = f"this {card.kind.name} has no `{missing}`, which each should have"
            report.warning("misleading", card.position, message)
        if card.face and total <= limits.CARDS < total + card.fields["copies"]:
            report.error(
                "limit",
                card.position,
                f"this takes the set past the limit of {limits.CARDS:,} cards",
            )
        total += card.fields["copies"]


def kernel_field(symbols: sym.Symbols, card: sym.Card, name: str) -> Any:
    """A field that a feature gives every card. None if the game lacks it, or has its own."""
    field = symbols.of_feature(symbols.fields, name)
    return card.fields[field.name] if field else None


def _check_spans(definitions: Definitions, report: Report) -> None:
    """Limit the numbers that abilities answer to, since `1..1000` makes an entry for each."""
    total = 0
    for merged in definitions.of("card"):
        for line in merged.every("lines"):
            for span in line.spans if isinstance(line, nodes.Ability) else ():
                total += min(max(span.last - span.first, 0) + 1, limits.ABILITY_NUMBER)
                if total > limits.CARD_NUMBERS:
                    limit = f"the limit of {limits.CARD_NUMBERS:,} numbers"
                    report.stop(span.position, f"this takes the set's abilities past {limit}")


def _card(merged: Merged, face: int, symbols: sym.Symbols, report: Report) -> sym.Card:
    name, errors = merged.first.name, report.errors
    kind = _kind(merged, symbols, report) or _any_kind(merged, symbols)
    if not name.text or name.text == "none":
        report.error("syntax", name.position, "a card needs a name, and `none` is not one")
    card = sym.Card(name.text, name.position, merged.layer, face, kind)
    card.stays_in_play = kind.stays_in_play or _attaches_itself(merged, symbols)
    for version in merged.versions:
        _assign(card, version, symbols, report)
        card.meters |= {x.name.text: Layered(x, version.layer) for x in version.node.meters}
        card.left_out += version.node.left_out
    card.is_sound = report.errors == errors
    for version in merged.versions:
        lines = []
        for line in (heard_actions.placed(each, kind) for each in version.node.lines):
            if _allowed(card, line, symbols, report):
                lines.append(line)
            elif line.name.text in symbols.fields:
                card.is_sound = False
            else:
                _refuse(card, Layered(line, version.layer), report)
        if len(card.lines) + len(lines) > limits.CARD_LINES:
            message = f"this card is past the limit of {limits.CARD_LINES} abilities and rules"
            report.error("limit", version.node.position, message)
            break
        for line in lines:
            card.lines = _without(card, line, report)
        card.lines += [
            Layered(x, version.layer) for x in lines if not isinstance(x, nodes.Omission)
        ]
    return card


def _attaches_itself(merged: Merged, symbols: sym.Symbols) -> bool:
    """Whether it does `attach this`. Such a card is in play while attached, whatever its kind."""
    attach = symbols.of_feature(symbols.actions, "attach")
    return attach is not None and any(
        isinstance(node, nodes.Call)
        and (node.verb.text, getattr(node.first, "text", None)) == (attach.name, "this")
        for node in trees.walk(merged.every("lines"))
    )


def _any_kind(merged: Merged, symbols: sym.Symbols) -> sym.Kind:
    """Stands in for a faulty kind, so that the rest of the card can still be checked."""
    fields, abilities = set(symbols.fields.names()), set(symbols.abilities.names())
    identity = ("KIND", merged.first.position, merged.layer)
    return sym.Kind(*identity, set(), fields, set(), abilities, stays_in_play=True)


def _refuse(card: sym.Card, line: Layered[nodes.Ability], report: Report) -> None:
    """Set aside an ability with a faulty head. Uses of the names that it makes go unreported."""
    card.refused.append(line)
    for statement in nodes.statements_in(line.node.body):
        made = [statement.name] if isinstance(statement, nodes.Let) else []
        made += [arm.variable for arm in getattr(statement, "arms", ()) if arm.variable]
        for name in made:
            report.excuse_name(name.text)


def _kind(merged: Merged, symbols: sym.Symbols, report: Report) -> sym.Kind | None:
    name = merged.latest("kind")
    kind: sym.Kind | None = name and symbols.kinds.get(name.text)
    if kind and not kind.abstract:
        return kind
    concrete = [each.name for each in symbols.kinds if not each.abstract]
    if name is None:
        message = f"a card needs a kind: write `is` and one of {', '.join(concrete)}"
        report.error("syntax", merged.first.position, message)
    elif kind is None:
        report.unknown(name, "kind", concrete)
    else:
        members = [each for each in concrete if kind.name in symbols.kinds[each].lineage]
        report.error(
            "type", name.position, f"`{kind.name}` is a family; choose from {', '.join(members)}"
        )
    return None


def _assign(
    card: sym.Card, version: Layered[nodes.Card], symbols: sym.Symbols, report: Report
) -> None:
    seen = set()
    for assignment in version.node.assignments:
        name = assignment.name
        field = symbols.fields.get(name.text)
        if field is None and name.text in symbols.abilities:
            report.error(
                "syntax", name.position, f"`{name.text}` is an ability, so it takes `:`, not `=`"
            )
        elif field is None and name.text in ("name", "kind"):
            advice = f'`card "NAME" is {card.kind.name}:`'
            report.error(
                "syntax", name.position, f"a card's {name.text} goes on its first line: {advice}"
            )
        elif field is None:
            references.offer_all(name, "field of this kind", card.kind.fields)
            own = did_you_mean(name.text, card.kind.fields)
            report.unknown(name, "field", card.kind.fields if own else symbols.fields.names())
        elif name.text not in card.kind.fields:
            _not_for_kind(card, name, [k for k in symbols.kinds if name.text in k.fields], report)
        elif name.text in seen:
            report.error("duplicate", name.position, f"`{name.text}` is given twice")
        else:
            card.assignments.setdefault(name.text, []).append(Layered(assignment, version.layer))
            card.given[name.text] = name.position
        seen.add(name.text)


def _not_for_kind(card: sym.Card, name: nodes.Name, kinds: list[sym.Kind], report: Report) -> None:
    names = ", ".join(kind.name for kind in kinds if not kind.abstract)
    others = f"; it is for {names}" if names else ""
    report.missing(name, f"{card.kind.name} cards cannot have `{name.text}`{others}")


def _allowed(card: sym.Card, line: nodes.CardLine, symbols: sym.Symbols, report: Report) -> bool:
    if isinstance(line, nodes.Rule) and not (card.stays_in_play or line.in_zones):
        report.warning(
            "no-effect",
            line.position,
            f"this can never apply, because {card.kind.name} cards do not stay in play; "
            "put it under `until end of turn:` in one of the card's abilities, or say where it "
            "works with `while in ZONE:`",
        )
    if not isinstance(line, nodes.Ability):
        return True
    errors, name = report.errors, line.name
    ability = symbols.abilities.get(name.text)
    if ability is None:
        references.offer_all(name, "field of this kind", card.kind.fields)
        references.offer_all(name, "ability of this kind", card.kind.abilities)
        if name.text in symbols.fields:
            report.error(
                "syntax", name.position, f"a field takes `=`, not `:`; write `{name.text} = ...`"
            )
        else:
            report.unknown(name, "ability", symbols.abilities.names())
        return False
    if name.text not in card.kind.abilities:
        _not_for_kind(card, name, [k for k in symbols.kinds if name.text in k.abilities], report)
    symbols.meanings[name] = ability
    _check_numbers(line, ability, report)
    if line.windows and not ability.timed:
        report.error("arguments", line.windows[0].position, f"`{name.text}` cannot name a window")
    for window in line.windows:
        if window.text not in symbols.windows:
            report.unknown(window, "window", symbols.windows.names())
    return report.errors == errors


def _check_numbers(line: nodes.Ability, ability: sym.Ability, report: Report) -> None:
    numbers = ability.numbers
    if numbers is None:
        if line.spans:
            report.error("arguments", line.spans[0].position, f"`{ability.name}` takes no number")
        return
    low, high = numbers[0], numbers[-1]
    if not line.spans:
        example = f"as in `{ability.name} {low}..{high}:`"
        report.error("arguments", line.position, f"`{ability.name}` needs its numbers, {example}")
    for span in line.spans:
        if stray := [number for number in (span.first, span.last) if number not in numbers]:
            message = f"`{ability.name}` takes {low} to {high}, so {stray[0]} can never come up"
            report.error("range", span.position, message)
        elif span.first > span.last:
            report.error(
                "range", span.position, f"write the lower number first: {span.last}..{span.first}"
            )


def selectors(ability: nodes.Ability) -> list[int | str]:
    """The numbers or windows that an ability answers to, or 0 if it names neither."""
    numbers = [number for span in ability.spans for number in range(span.first, span.last + 1)]
    found: list[int | str] = [*numbers, *(window.text for window in ability.windows)]
    return list(dict.fromkeys(found)) or [0]


def head_of(line: nodes.CardLine) -> str:
    if isinstance(line, nodes.Ability):
        return line.name.text
    return "requires" if isinstance(line, nodes.Requirement) else line.head


def _without(card: sym.Card, newer: nodes.CardLine, report: Report) -> list[Layered[Any]]:
    """The card's earlier lines, less what an amendment's line replaces or removes."""
    heads = [head_of(line.node) for line in card.lines]
    if isinstance(newer, nodes.Omission) and newer.head not in heads:
        hint = did_you_mean(newer.head, heads)
        message = f"`{card.name}` has no `{newer.head}` to remove{hint}"
        report.missing(nodes.Name(newer.position, newer.head), message)
    kept = []
    for line, head in zip(card.lines, heads, strict=True):
        if head != head_of(newer) or _work_in_different_zones(line.node, newer):
            kept.append(line)
        elif isinstance(newer, nodes.Ability) and (rest := _remainder(line.node, newer)):
            kept.append(Layered(rest, line.layer))
    return kept


def _work_in_different_zones(older: nodes.CardLine, newer: nodes.CardLine) -> bool:
    if not (isinstance(older, nodes.Rule) and isinstance(newer, nodes.Rule)):
        return False
    one, other = (sorted(str(x.in_zones).replace(",", "").split()) for x in (older, newer))
    return one != other


def _remainder(older: nodes.Ability, newer: nodes.Ability) -> nodes.Ability | None:
    """The older ability without the numbers and windows that the newer one takes over."""
    taken = set(selectors(newer))
    left = [selector for selector in selectors(older) if selector not in taken]
    spans: list[nodes.Span] = []
    for number in sorted(each for each in left if isinstance(each, int) and each):
        if spans and spans[-1].last == number - 1:
            spans[-1].last = number
        else:
            spans.append(nodes.Span(older.position, number, number))
    windows = [window for window in older.windows if window.text in left]
    return dataclasses.replace(older, spans=spans, windows=windows) if left else None
