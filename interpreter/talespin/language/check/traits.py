"""Matches traits such as `seen by owner` against the forms that a declaration allows."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

from talespin.errors import did_you_mean
from talespin.language.check.report import Report
from talespin.language.syntax import nodes

_BLANKS: dict[str, type] = {
    "NAME": nodes.Name,
    "TEXT": nodes.Text,
    "N..M": nodes.Span,
    "[NAMES]": list,
}


def read(
    traits: Iterable[nodes.Trait], forms: Sequence[str], owner: str, report: Report
) -> list[tuple[str, Any]]:
    """Each trait's form, with the node that fills its blank, or the trait if it has none."""
    found = []
    for trait in traits:
        form = next((form for form in forms if _fits(trait, form.split())), None)
        if form is None:
            written = " ".join(w.text if isinstance(w, nodes.Name) else "..." for w in trait.words)
            hint = did_you_mean(written, forms) or f"; it can be: {', '.join(forms)}"
            report.error("syntax", trait.position, f"`{written}` does not describe {owner}{hint}")
        else:
            found.append((form, trait.words[-1] if form.split()[-1] in _BLANKS else trait))
    return found


def _fits(trait: nodes.Trait, form: list[str]) -> bool:
    return len(trait.words) == len(form) and all(
        isinstance(word, _BLANKS[wanted])
        if wanted in _BLANKS
        else isinstance(word, nodes.Name) and word.text == wanted
        for word, wanted in zip(trait.words, form, strict=True)
    )
