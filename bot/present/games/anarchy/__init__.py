"""Anarchy in words: the table, the questions, and how a game ends."""

from bot.present.games.anarchy import bids, tricks
from bot.present.presenter import Presenter, Spread, with_you
from bot.present.reader import N_, _, ngettext
from bot.present.words import Names, card_text, named, small, suit_name
from engine.cards import JOKER, Card
from engine.deal import View
from engine.errors import IllegalMove
from engine.events import Event, Moved, Revealed
from engine.games.anarchy.deal import AnarchyReason
from engine.games.anarchy.scoring import QUIT, QUITTING_COSTS, score
from engine.games.anarchy.view import Detail, TrickShared, TurnedUp
from engine.moves import Move, Seat

_SHARING = N_(
    "Cards of one suit go to the highest of them. Cards alone in their suit are *odd*, "
    "and all go to the highest odd card."
)
_REFUSALS = {
    AnarchyReason.NO_QUITTING_THE_FIRST_DEAL: N_("Nobody can quit before the second deal."),
    AnarchyReason.NO_QUITTING_A_FIXED_MATCH: N_(
        "This match has a fixed length, so nobody can quit."
    ),
    AnarchyReason.GAMBLING_IS_OFF: N_("That is a gambling bid, and this table plays without them."),
}


class AnarchyPresenter(Presenter[Detail]):
    def situation(self, view: View[Detail], names: Names) -> list[str]:
        table = view.detail
        if table.is_joker_faced or table.quitters:
            return [_ending(table, names)]
        if not table.bids:
            return [_("Everybody bids at once, in secret."), *_length(view), *_table_cards(view)]
        lines = [line for seat in range(view.seats) for line in bids.score_lines(view, seat, names)]
        if view.scores is None:
            lines += _table_cards(view)
        return lines

    def summary(self, view: View[Detail], names: Names) -> list[str]:
        table = view.detail
        if table.is_joker_faced or table.quitters:
            return [_ending(table, names)]
        lines = bids.summary(view, with_you(view, names)) if table.bids else []
        lines += map(small, self.recent_tricks(view, names, 1))
        shown = [(N_("Turned: **{card}**"), table.turned)]
        if JOKER in view.hand:
            shown.append((N_("Your Joker plays as **{card}**"), table.faced))
        if cards := [_(line, card=card_text(card)) for line, card in shown if card]:
            lines.append(" · ".join(cards))
        return lines

    def recent_tricks(self, view: View[Detail], names: Names, most: int) -> list[str]:
        return [tricks.short_line(trick, view.seat) for trick in view.detail.tricks[-most:]]

    def ask(self, view: View[Detail], names: Names) -> str:
        return _("Play any card.") if view.detail.bids else _("Choose your bid.")

    def tip(self, view: View[Detail], names: Names) -> str | None:
        if not view.detail.bids:
            return _("Your bid says which of the cards you win will score. **Why?** explains each.")
        assert view.seat is not None
        rate = bids.rate(view.detail.bids[view.seat], view)
        return _("The highest card of a suit wins that suit's cards. You get {rate}.", rate=rate)

    def verdict(self, view: View[Detail]) -> str | None:
        if view.detail.is_joker_faced:
            return _("a faced Joker ends the game")
        return _("quitting ends the game") if view.detail.quitters else None

    def spread(self, view: View[Detail]) -> Spread:
        table = view.detail
        notes = [bids.title(bid.move) for bid in table.bids] or [""] * view.seats
        if view.scores is None:
            for seat, bid in enumerate(table.bids):
                notes[seat] += f" · {score(bid, table.won[seat], view.seats, view.rules)}"
        last = tuple(enumerate(table.tricks[-1].cards)) if table.tricks and not view.chosen else ()
        spread = Spread(notes, last, is_gathered=bool(last))
        if table.turned:
            return spread._replace(heading=_("Turned"), card=table.turned)
        return spread._replace(heading=_("Faced"), card=table.faced) if table.faced else spread

    def task(self, view: View[Detail]) -> str:
        if not view.detail.bids:
            return _("to bid")
        return _("to play to trick {number}", number=len(view.detail.tricks) + 1)

    def question(self, view: View[Detail], names: Names) -> str:
        table = view.detail
        if not table.bids:
            return bids.question(view)
        assert view.seat is not None
        rate = bids.rate(table.bids[view.seat], view)
        lines = [
            _("Play any card, in secret. Your bid pays: {rate}.", rate=rate),
            small(_(_SHARING)),
        ]
        if JOKER in view.hand and table.faced:
            joker = _(
                "Your Joker plays as the {card}, and low beats high in that trick. "
                "Whoever wins it gets the bomb, which counts as any one card.",
                card=card_text(table.faced),
            )
            lines.append(small(joker))
        return "\n".join(lines)

    def reckoning(self, view: View[Detail], names: Names) -> list[str]:
        table = view.detail
        if not table.bids:
            return [_ending(table, names)]
        lines = [
            line for seat in range(view.seats) for line in bids.final_score_lines(view, seat, names)
        ]
        if table.turned:
            lines.append(small(_("Nobody won the turned {card}.", card=card_text(table.turned))))
        return lines

    def why_trick(self, view: View[Detail], names: Names) -> str | None:
        return tricks.explanation(view.detail.tricks[-1], names) if view.detail.tricks else None

    def call_label(self, view: View[Detail], move: Move) -> str:
        return _("Quit (−{cost})", cost=QUITTING_COSTS) if move == QUIT else bids.title(move)

    def queued_label(self, view: View[Detail], stage: str, move: Move) -> str:
        """Name the card alone: any card is legal in Anarchy."""
        return self.label(view, move)

    def caution(self, view: View[Detail], move: Move) -> str | None:
        if move != QUIT or view.seat is None:
            return None
        others = list(view.place.totals)
        own = others.pop(view.seat)
        return _(
            "Quitting ends the game for everybody, and this deal is not played. It costs you "
            "{cost} points: you would finish on {left}, and the best of the others has {best}.",
            cost=QUITTING_COSTS,
            left=own - QUITTING_COSTS,
            best=max(others),
        )

    def narrate(self, event: Event, view: View[Detail], names: Names) -> str | None:
        match event:
            case Moved(seat, move):
                return _chosen(seat, move, names)
            case Revealed(choices) if choices[0][1].card:
                # The cards are told with the trick that they make.
                return None
            case Revealed() if view.detail.quitters:
                return _ending(view.detail, names)
            case Revealed(choices):
                made = (f"{names[seat]} **{bids.title(move)}**" for seat, move in choices)
                return _("**Bids:** {bids}", bids=" · ".join(made))
            case TrickShared(number, trick):
                return tricks.trick_text(number, trick, names)
            case TurnedUp(card, None):
                return _("The undealt {card} was turned up.", card=card_text(card))
            case TurnedUp(replacement=Card() as faced):
                return _(
                    "The Joker was turned up. The faced {card} took its place, "
                    "and carries the bomb.",
                    card=card_text(faced),
                )
        return super().narrate(event, view, names)

    def is_news(self, event: Event) -> bool:
        if isinstance(event, Revealed):
            return all(move.verb == "bid" for _seat, move in event.choices)
        return event.ends_trick

    def why_not(self, view: View[Detail], refusal: IllegalMove) -> str:
        if isinstance(refusal.reason, AnarchyReason):
            return _(_REFUSALS[refusal.reason])
        return super().why_not(view, refusal)


def _chosen(seat: Seat, move: Move, names: Names) -> str:
    if move.card:
        return _("{name} chose the {card}.", name=names[seat], card=card_text(move.card))
    if move == QUIT:
        return _("{name} chose to quit.", name=names[seat])
    return _("{name} chose the bid {bid}.", name=names[seat], bid=bids.title(move))


def _length(view: View[Detail]) -> list[str]:
    """Say when the game stops, unless the match fixes that."""
    if view.place.length is not None:
        return []
    if deals := view.rules["deals"]:
        return [small(_("The game ends after deal {last}, or when somebody quits.", last=deals))]
    return [small(_("The game goes on until somebody is fed up and quits."))]


def _ending(table: Detail, names: Names) -> str:
    if table.is_joker_faced:
        return _("The faced card is the **Joker**: the game is over at once, and the totals stand.")
    return ngettext(
        "{names} quit, for **−{cost}**. This deal is not played, and the game is over.",
        "{names} quit, for **−{cost}** each. This deal is not played, and the game is over.",
        len(table.quitters),
        names=named(table.quitters, names),
        cost=QUITTING_COSTS,
    )


def _table_cards(view: View[Detail]) -> list[str]:
    table, lines = view.detail, []
    if table.faced and not table.is_joker_turned:
        lines.append(_("Faced: **{card}**, which the Joker plays as", card=card_text(table.faced)))
    if table.turned and table.turned.suit:
        facts = {"card": card_text(table.turned), "suit": suit_name(table.turned.suit)}
        if table.is_joker_turned:
            lines.append(_("Turned: **{card}** and the bomb, for the highest in {suit}", **facts))
        else:
            lines.append(_("Turned: **{card}**, for the highest in {suit}", **facts))
    if table.face_down:
        hidden = ngettext("{n} card to be turned up", "{n} cards to be turned up", table.face_down)
        lines.append(small(hidden))
    return lines


PRESENTER = AnarchyPresenter()
