"""Squint's tricks and penalty cards as they stand, and the scores that they come to."""

from bot.present.presenter import tricks_label
from bot.present.reader import N_, _, ngettext
from bot.present.words import Names, holding_label, named, small, suit_text
from engine.cards import STANDARD_RANKS, Card, Suit
from engine.deal import Scores, View
from engine.games.squint import scoring
from engine.games.squint.contract import SEATS, Contract, Kind
from engine.games.squint.scoring import penalties, sweeper, taken
from engine.games.squint.view import Detail
from engine.moves import Seat

_MAKERS = {
    Kind.TRUMP_SOLO: N_("Soloist's tricks: {tricks} (must beat each opponent)"),
    Kind.MISERE: N_("Soloist's tricks: {tricks} (must take none)"),
    Kind.DUO: N_("Duo's tricks: {tricks} (need 6 of 11)"),
    Kind.TRIO: N_("Trio's tricks: {tricks} (need all)"),
}
_MADE = {
    Kind.TRUMP_SOLO: N_("**Solo made** in {suit}: {names} took {own}, the best opponent {other}."),
    Kind.MISERE: N_("**Misère made:** {names} took no trick."),
    Kind.DUO: N_("**Duo made** in {suit}: {names} took {own}, the other three {other}."),
    Kind.TRIO: N_("**Trio made** in {suit}: {names} took every trick."),
}
_LOST = {
    Kind.TRUMP_SOLO: N_("**Solo lost** in {suit}: {names} took {own}, the best opponent {other}."),
    Kind.MISERE: N_("**Misère lost:** {names} took trick {number}."),
    Kind.DUO: N_("**Duo lost** in {suit}: {names} took {own}, the other three {other}."),
    Kind.TRIO: N_("**Trio lost** in {suit}: {names} lost trick {number}."),
}
_RATES = {Kind.TRUMP_SOLO: scoring.SOLO_TRICK, Kind.DUO: scoring.DUO_TRICK}


def count_lines(view: View[Detail], contract: Contract, names: Names) -> list[str]:
    if contract.kind is Kind.NOLO:
        return _nolo_count_lines(view, contract.suit, names)
    counts = taken(view.detail.tricks)

    def tricks(seats: tuple[Seat, ...]) -> str:
        if contract.kind in (Kind.DUO, Kind.TRIO):
            return f"{named(seats, names)} **{sum(counts[seat] for seat in seats)}**"
        return " · ".join(f"{names[seat]} **{counts[seat]}**" for seat in seats)

    return [
        _(_MAKERS[contract.kind], tricks=tricks(contract.makers)),
        _("Against: {tricks}", tricks=tricks(contract.opponents)),
    ]


def short_line(view: View[Detail], contract: Contract, names: Names) -> str:
    """Count the tricks on one line: by side where there are two, and else by seat."""
    counts = taken(view.detail.tricks)
    if contract.kind in (Kind.DUO, Kind.TRIO):
        made = sum(counts[seat] for seat in contract.makers)
        lost = sum(counts) - made
        if view.seat is None:
            return _("Tricks: callers **{made}** · defenders **{lost}**", made=made, lost=lost)
        us, them = (made, lost) if view.seat in contract.makers else (lost, made)
        return _("Tricks: us **{us}** · them **{them}**", us=us, them=them)
    line, shown = N_("Tricks: {counts}"), counts
    if contract.kind is Kind.NOLO:
        line, shown = N_("Clean tricks: {counts}"), taken(view.detail.tricks, contract.suit)
    each = (f"{names[seat]} **{shown[seat]}**" for seat in range(SEATS) if counts[seat])
    return _(line, counts=" · ".join(each))


def seat_notes(view: View[Detail], contract: Contract) -> list[str]:
    """Count each seat's tricks for a picture, the last as two."""
    counts = taken(view.detail.tricks)
    if contract.kind is not Kind.NOLO:
        return [tricks_label(count) for count in counts]
    return [
        _("{clean} clean of {count}", clean=clean, count=count) if count else tricks_label(0)
        for clean, count in zip(taken(view.detail.tricks, contract.suit), counts, strict=True)
    ]


def reckoning(view: View[Detail], names: Names) -> list[str]:
    contract, scores, tricks = view.detail.contract, view.scores, view.detail.tricks
    assert contract is not None
    assert scores is not None
    if contract.kind is Kind.NOLO:
        return _nolo_reckoning(view, contract.suit, scores, names)
    counts, is_solo = taken(tricks), contract.kind is Kind.TRUMP_SOLO
    own = sum(counts[seat] for seat in contract.makers)
    against = [counts[seat] for seat in contract.opponents]
    other = max(against) if is_solo else sum(against)
    story = _(
        (_MADE if scores[contract.makers[0]] else _LOST)[contract.kind],
        suit=suit_text(contract.suit),
        names=named(contract.makers, names),
        own=own,
        other=other,
        number=len(tricks),
    )
    winners = [seat for seat in range(SEATS) if scores[seat]]
    paid = ngettext(
        "{names} scores **{points}**.",
        "{names} score **{points}** each.",
        len(winners),
        names=named(winners, names),
        points=max(scores),
    )
    notes = []
    if is_solo and own == other:
        notes.append(_("A tie goes to the opponents."))
    if rate := _RATES.get(contract.kind):
        best = max(own, other)
        notes.append(ngettext("{n} trick × {rate}.", "{n} tricks × {rate}.", best, rate=rate))
    if contract.doubled:
        notes.append(_("Doubled for playing without the squint."))
    return [story, paid, *([small(" ".join(notes))] if notes else [])]


def _nolo_count_lines(view: View[Detail], suit: Suit, names: Names) -> list[str]:
    tricks = view.detail.tricks
    counts, clean, held = taken(tricks), taken(tricks, suit), penalties(tricks, suit)
    lines = [
        ngettext(
            "{name}: **{clean}** clean of {count}, {n} penalty card",
            "{name}: **{clean}** clean of {count}, {n} penalty cards",
            held[seat],
            name=names[seat],
            clean=clean[seat],
            count=counts[seat],
        )
        for seat in range(SEATS)
        if counts[seat]
    ]
    if tricks and (idle := [seat for seat in range(SEATS) if not counts[seat]]):
        lines.append(_("No trick: {names}", names=named(idle, names)))
    plays = (*(play for trick in tricks for play in trick.plays), *view.detail.trick)
    unplayed = {Card.of(rank, suit) for rank in STANDARD_RANKS} - {play.card for play in plays}
    if unplayed and view.scores is None:
        lines.append(small(_("Penalty cards unplayed: {cards}", cards=holding_label(unplayed))))
    return lines


def _nolo_reckoning(view: View[Detail], suit: Suit, scores: Scores, names: Names) -> list[str]:
    tricks = view.detail.tricks
    counts, clean = taken(tricks), taken(tricks, suit)
    lines = [_("**Nolo**, with {suit} as the penalty suit.", suit=suit_text(suit))]
    if (seat := sweeper(tricks, suit)) is not None:
        if counts[seat] == scoring.ALL_TRICKS:
            swept = N_("{name} took all 13 penalty cards and every trick: **{points}**.")
        else:
            swept = N_("{name} took all 13 penalty cards: **{points}**.")
        return [*lines, _(swept, name=names[seat], points=scores[seat]), _("Nobody else scores.")]
    for seat, count in enumerate(counts):
        facts = {"name": names[seat], "points": scores[seat]}
        if count:
            line = ngettext(
                "{name}: {n} trick, {clean} clean × {rate} = **{points}**",
                "{name}: {n} tricks, {clean} clean × {rate} = **{points}**",
                count,
                clean=clean[seat],
                rate=scoring.CLEAN_TRICK,
                **facts,
            )
        else:
            line = _("{name}: no trick = **{points}**", **facts)
        lines.append(line)
    return lines
