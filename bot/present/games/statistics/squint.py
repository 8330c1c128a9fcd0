"""A Squint player's statistics."""

from collections import Counter

from bot.present.reader import N_, _
from engine.games.squint.contract import Kind

_CONTRACTS = {
    Kind.TRUMP_SOLO: N_("Solos made: {made} of {tried}"),
    Kind.MISERE: N_("Misères made: {made} of {tried}"),
    Kind.DUO: N_("Duos made: {made} of {tried}"),
    Kind.TRIO: N_("Trios made: {made} of {tried}"),
}


def lines(counts: Counter[str]) -> list[str]:
    said = [
        _(text, made=counts[f"{kind} made"], tried=counts[kind])
        for kind, text in _CONTRACTS.items()
        if counts[kind]
    ]
    if nolos := counts["nolo"]:
        average = round(counts["nolo points"] / nolos)
        said.append(_("Nolos: {count}, averaging {points}", count=nolos, points=average))
    return said
