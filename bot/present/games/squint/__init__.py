"""Squint in words: the table, and what happens at it."""

from bot.present.games.squint import contracts, questions, tally
from bot.present.presenter import (
    Presenter,
    Spread,
    short_trick_lines,
    trick_lines,
    trick_spread,
    why_won,
    with_you,
    won_lines,
)
from bot.present.reader import N_, _, ngettext
from bot.present.words import Names, card_label, card_text, cards_text, listed, small, suit_name
from engine.cards import Card, Cards, Suit
from engine.deal import View
from engine.errors import IllegalMove
from engine.events import Event, Moved, Revealed, TrickWon
from engine.games.squint.contract import HAND_SIZE, Contract, Kind
from engine.games.squint.deal import MISERE, SQUINT, TRUMPS, LaidAway, SquintReason
from engine.games.squint.view import Detail, Phase
from engine.moves import Move
from engine.tricks import Trick

_TASKS = {
    Phase.SHOW: N_("to show a card"),
    Phase.CHOOSE: N_("to take the squint or announce"),
    Phase.ANNOUNCE: N_("to announce trump or misère"),
}


class SquintPresenter(Presenter[Detail]):
    def situation(self, view: View[Detail], names: Names) -> list[str]:
        detail, contract = view.detail, view.detail.contract
        if contract is None:
            return [
                _("Everybody shows one card at once. The suits fix the contract and the sides."),
                small(_("Two more cards, the *squint*, lie face down.")),
            ]
        lines = [contracts.headline(contract)]
        if detail.phase in (Phase.PLAY, Phase.OVER):
            lines.append(small(contracts.reminder_line(view, contract, names)))
            lines += tally.count_lines(view, contract, names)
        else:
            lines.append(contracts.sides_line(contract, names))
            lines += [
                small(contracts.shown_line(view, names)),
                small(contracts.reason(view, contract)),
            ]
        lines += _discard_lines(view, contract)
        return lines + trick_lines(detail.trick, detail.tricks, names)

    def summary(self, view: View[Detail], names: Names) -> list[str]:
        detail, contract = view.detail, view.detail.contract
        if contract is None:
            return []
        lines = [contracts.short_line(contract, with_you(view, names))]
        if detail.tricks:
            lines.append(tally.short_line(view, contract, with_you(view, names)))
        else:
            lines += _discard_lines(view, contract)
        return lines + short_trick_lines(view, detail.trick, detail.tricks, names)

    def recent_tricks(self, view: View[Detail], names: Names, most: int) -> list[str]:
        return won_lines(view, view.detail.tricks, names, most)

    def ask(self, view: View[Detail], names: Names) -> str:
        return questions.ask(view, names)

    def tip(self, view: View[Detail], names: Names) -> str | None:
        return questions.tip(view)

    def verdict(self, view: View[Detail]) -> str | None:
        contract = view.detail.contract
        if contract is None or view.scores is None or not contract.makers:
            return None
        said = N_("{contract} made") if view.scores[contract.makers[0]] else N_("{contract} lost")
        return _(said, contract=contracts.title(contract))

    def spread(self, view: View[Detail]) -> Spread:
        detail, contract = view.detail, view.detail.contract
        if contract is None:
            return Spread([""] * view.seats)
        if detail.phase in (Phase.PLAY, Phase.OVER):
            spread = trick_spread(view, detail.trick, detail.tricks)
            spread = spread._replace(notes=tally.seat_notes(view, contract))
        else:
            spread = Spread([""] * view.seats, tuple(enumerate(detail.shown)))
        title = contracts.title(contract)
        return spread._replace(
            heading=f"{title} ×2" if contract.doubled else title,
            suit=None if contract.kind is Kind.MISERE else contract.suit,
            marks=[(seat, title) for seat in contract.makers],
        )

    def task(self, view: View[Detail]) -> str:
        detail = view.detail
        if detail.phase is Phase.DISCARD and detail.contract:
            is_last = detail.contract.passes_to(min(view.awaited)) is None
            return _("to discard") if is_last else _("to pass two cards")
        if detail.phase in _TASKS:
            return _(_TASKS[detail.phase])
        return _("to play") if detail.trick else _("to lead")

    def question(self, view: View[Detail], names: Names) -> str:
        return "\n".join(questions.question_lines(view, names))

    def reckoning(self, view: View[Detail], names: Names) -> list[str]:
        return tally.reckoning(view, names)

    def why_trick(self, view: View[Detail], names: Names) -> str | None:
        tricks, contract = view.detail.tricks, view.detail.contract
        if not tricks or contract is None:
            return None
        said = [why_won(view, tricks[-1], names)]
        if contract.kind is Kind.NOLO:
            if spoilers := cards_text(_penalty_cards(tricks[-1], contract)):
                said.append(_("The penalty suit spoils the trick: {cards}.", cards=spoilers))
            else:
                said.append(_("The trick holds no penalty card, so it is clean."))
        if len(tricks) == HAND_SIZE:
            said.append(_(questions.LAST_TRICK))
        return " ".join(said)

    def why_not(self, view: View[Detail], refusal: IllegalMove) -> str:
        match refusal:
            case IllegalMove(
                SquintReason.DEALER_KEEPS_PENALTY_SUIT, Card() as card, Suit() as suit
            ):
                return _(
                    "You cannot discard the {card}. The dealer's discards leave the game, so you "
                    "must keep your {suit}, the penalty suit, while you hold anything else.",
                    card=card_text(card),
                    suit=suit_name(suit),
                )
        return super().why_not(view, refusal)

    def call_label(self, view: View[Detail], move: Move) -> str:
        if move == SQUINT:
            return _("Take squint")
        if view.detail.phase is Phase.CHOOSE:
            return _("Trump ×2") if move == TRUMPS else _("Misère ×2")
        return _("Trump") if move == TRUMPS else _("Misère")

    def caution(self, view: View[Detail], move: Move) -> str | None:
        if view.detail.phase is not Phase.CHOOSE or move == SQUINT:
            return None
        if move == MISERE:
            ask = _("Announce misère without the squint?")
        else:
            ask = _("Announce trump without the squint?")
        warning = _(
            "You play the ten cards you hold, and the score is doubled: "
            "for you if you succeed, for each opponent if you fail."
        )
        return f"{ask} {warning}"

    def narrate(self, event: Event, view: View[Detail], names: Names) -> str | None:
        contract = view.detail.contract
        match event:
            case Moved(seat, Move("show" | "discard" as verb, Card() as card)):
                facts = {"name": names[seat], "card": card_text(card)}
                if verb == "show":
                    return _("{name} chose to show the {card}.", **facts)
                return _("{name} chose to part with the {card}.", **facts)
            case Moved(seat, move) if move == SQUINT:
                return _("{name} took the squint.", name=names[seat])
            case Moved(seat, Move(card=None)) if contract:
                headline = contracts.headline(contract)
                return _("{name} announced: {contract}", name=names[seat], contract=headline)
            case Revealed() if contract:
                made = contracts.headline(contract), contracts.sides_line(contract, names)
                cause = small(contracts.reason(view, contract))
                return "\n".join([contracts.shown_line(view, names), *made, cause])
            case LaidAway(seat, int() as taker):
                facts = {"name": names[seat], "taker": names[taker]}
                return _("{name} passed two cards to {taker}.", **facts)
            case LaidAway(seat) if contract and contract.kind is Kind.DUO:
                return _("{name} put a card away, face down.", name=names[seat])
            case LaidAway(seat):
                return _("{name} put two cards away, face down.", name=names[seat])
            case TrickWon(number, trick) if contract:
                told = super().narrate(event, view, names)
                notes = " ".join(_trick_notes(number, trick, contract))
                return f"{told}\n{small(notes)}" if notes else told
        return super().narrate(event, view, names)

    def is_news(self, event: Event) -> bool:
        is_announcement = isinstance(event, Moved) and event.move in (TRUMPS, MISERE)
        return is_announcement or isinstance(event, Revealed) or event.ends_trick


def _discard_lines(view: View[Detail], contract: Contract) -> list[str]:
    if not view.detail.discarded or view.seat is None:
        return []
    is_last = contract.passes_to(view.seat) is None
    parted = N_("You discarded {cards}.") if is_last else N_("You passed on {cards}.")
    return [small(_(parted, cards=listed(map(card_label, view.detail.discarded))))]


def _penalty_cards(trick: Trick, contract: Contract) -> Cards:
    return tuple(play.card for play in trick.plays if play.card.suit is contract.suit)


def _trick_notes(number: int, trick: Trick, contract: Contract) -> list[str]:
    notes = []
    if contract.kind is Kind.NOLO:
        count = len(_penalty_cards(trick, contract))
        spoilt = ngettext("Spoilt by {n} penalty card.", "Spoilt by {n} penalty cards.", count)
        notes.append(spoilt if count else _("A clean trick."))
    if number == HAND_SIZE:
        notes.append(_(questions.LAST_TRICK))
    return notes


PRESENTER = SquintPresenter()
