"""Euchre in words: the table and the play."""

from bot.present.games.euchre import bidding, bowers, new_cards, scoring
from bot.present.presenter import (
    Presenter,
    Spread,
    ask_for_card,
    short_trick_lines,
    trick_lines,
    trick_spread,
    with_you,
    won_lines,
)
from bot.present.reader import N_, _
from bot.present.words import Names, card_text, named, side_text, small, suit_text
from engine.cards import Card, Suit
from engine.deal import View
from engine.errors import IllegalMove, Reason
from engine.events import EVERYONE, Event, Moved, Revealed
from engine.games.euchre import early
from engine.games.euchre.bidding import ALONE, PASS, TOGETHER, EuchreReason, goes_alone
from engine.games.euchre.contract import SEATS, Contract
from engine.games.euchre.scoring import makers_tricks
from engine.games.euchre.view import Detail, Phase, ThrewIn, TurnedDown, WentUnder
from engine.moves import Move, clockwise
from engine.tricks import tricks_won

_TASKS = {
    Phase.ROUND_ONE: N_("to order up or pass"),
    Phase.UNDER: N_("to go under"),
    Phase.ROUND_TWO: N_("to call or pass"),
    Phase.BLIND_CALL: N_("to call blind"),
    Phase.EXCHANGE: N_("to discard"),
    Phase.LONE_CALL: N_("to go alone or not"),
    Phase.DEFENCE: N_("to defend alone or not"),
}
_STAGES = {
    early.ROUND_ONE: N_("If it comes to you in round one…"),
    early.ROUND_TWO: N_("If it comes to you in round two…"),
    early.DISCARD: N_("If you get the upcard, discard…"),
    early.DEFENCE: N_("If the other side calls…"),
}
_STANDING_ANSWERS = {"never_defend_alone": N_("I never defend alone")}
_REFUSALS = {
    EuchreReason.DEALER_IS_STUCK: N_(
        "This table plays “stick the dealer”: you may not pass a second time."
    ),
    EuchreReason.DEALERS_PARTNER_MUST_GO_ALONE: N_(
        "At this table the dealer's partner may order up only by going alone."
    ),
    EuchreReason.SUIT_WAS_TURNED_DOWN: N_(
        "The {card} was turned down, so its suit cannot be trump in this deal."
    ),
    EuchreReason.MUST_KEEP_UPCARD: N_(
        "At this table the dealer keeps the upcard, the {card}. Discard another."
    ),
    EuchreReason.NEEDS_NATURAL_TRUMP: bidding.NATURAL_TRUMP,
    EuchreReason.MUST_DISCARD_THE_SET: N_(
        "To go under you discard three cards of one rank, all Nines or all Tens."
    ),
}


class EuchrePresenter(Presenter[Detail]):
    def situation(self, view: View[Detail], names: Names) -> list[str]:
        detail, contract = view.detail, view.detail.contract
        if contract is None:
            upcard = bidding.upcard_line(view, names)
            return [*new_cards.shown_lines(view, names), upcard, *bidding.pass_lines(view, names)]
        lines = [
            _contract_line(view, contract, names),
            small(bowers.top_trumps(view, contract.trumps)),
            *new_cards.shown_lines(view, names),
            small(bidding.upcard_line(view, names)),
        ]
        if not detail.tricks:
            lines += map(small, bidding.pass_lines(view, names))
        if contract.lone_defender is not None:
            lines.append(_("{name} defends **alone**.", name=names[contract.lone_defender]))
        if contract.sitting_out:
            lines.append(_("Sitting out: {names}", names=named(contract.sitting_out, names)))
        if detail.phase in (Phase.PLAY, Phase.OVER):
            taken = makers_tricks(contract, detail.tricks)
            lines.append(
                _(
                    "Tricks: {makers} **{made}** (need 3)\nAgainst: {defenders} **{lost}**",
                    makers=side_text(contract.makers, names),
                    made=taken,
                    defenders=side_text(contract.defenders, names),
                    lost=len(detail.tricks) - taken,
                )
            )
        return lines + trick_lines(detail.current, detail.tricks, names)

    def summary(self, view: View[Detail], names: Names) -> list[str]:
        detail, contract = view.detail, view.detail.contract
        if contract is None:
            return [*new_cards.shown_lines(view, names), *bidding.summary(view, names)]
        lines = [_contract_line(view, contract, names)]
        if not detail.tricks:
            lines += new_cards.shown_lines(view, names)
        if contract.lone_defender is not None:
            name = with_you(view, names)[contract.lone_defender]
            lines.append(_("Defending alone: {name}", name=name))
        if view.seat in contract.sitting_out:
            lines.append(_("You are sitting this deal out."))
        if detail.tricks:
            lines.append(_tricks_line(view, contract, names))
        elif detail.discarded:
            lines.append(small(_("You discarded {cards}.", cards=card_text(detail.discarded))))
        elif detail.dealer_took_upcard and view.seat != view.dealer:
            card = card_text(detail.upcard)
            lines.append(small(_("{name} picked up {cards}.", name=names[view.dealer], cards=card)))
        return lines + short_trick_lines(view, detail.current, detail.tricks, names)

    def recent_tricks(self, view: View[Detail], names: Names, most: int) -> list[str]:
        return won_lines(view, view.detail.tricks, names, most)

    def ask(self, view: View[Detail], names: Names) -> str:
        if view.detail.phase is Phase.PLAY:
            return ask_for_card(view, is_lead=not view.detail.current)
        return bidding.ask(view)

    def tip(self, view: View[Detail], names: Names) -> str | None:
        if view.detail.phase is Phase.PLAY:
            return bowers.tip(view)
        return bidding.tip(view)

    def verdict(self, view: View[Detail]) -> str | None:
        return scoring.verdict(view)

    def is_pass(self, move: Move) -> bool:
        return move in (PASS, TOGETHER)

    def call_group(self, view: View[Detail], move: Move) -> int:
        return bidding.group(view, move)

    def spread(self, view: View[Detail]) -> Spread:
        detail, contract = view.detail, view.detail.contract
        if contract is None:
            notes = [""] * view.seats
            if detail.under:
                is_done = detail.phase is not Phase.UNDER
                notes[detail.under.seat] = _("went under") if is_done else _("going under")
            for seat in bidding.passed_this_round(view):
                notes[seat] = _("passed")
            heading = _("Upcard") if bidding.is_upcard_up(view) else _("Turned down")
            return Spread(notes, heading=heading, card=detail.upcard)
        spread = trick_spread(view, detail.current, detail.tricks)
        marks = [(contract.maker, _("alone") if contract.alone else _("caller"))]
        if contract.lone_defender is not None:
            marks.append((contract.lone_defender, _("alone")))
        notes = [
            _("sitting out") if seat in contract.sitting_out else note
            for seat, note in enumerate(spread.notes)
        ]
        heading = _("Trump") if contract.trumps else _("No trump")
        return spread._replace(notes=notes, heading=heading, suit=contract.trumps, marks=marks)

    def task(self, view: View[Detail]) -> str:
        if bidding.is_dealer_stuck(view):
            return _("to call trump")
        if view.detail.phase in _TASKS:
            return _(_TASKS[view.detail.phase])
        return _("to play") if view.detail.current else _("to lead")

    def question(self, view: View[Detail], names: Names) -> str:
        if view.detail.phase is Phase.PLAY:
            return bowers.card_question(view)
        return bidding.question(view, names)

    def reckoning(self, view: View[Detail], names: Names) -> list[str]:
        return scoring.reckoning(view, names)

    def why_trick(self, view: View[Detail], names: Names) -> str | None:
        tricks = view.detail.tricks
        return bowers.why_trick(view, tricks[-1], names) if tricks else None

    def why_not(self, view: View[Detail], refusal: IllegalMove) -> str:
        match refusal:
            case IllegalMove(Reason.MUST_FOLLOW_SUIT, Card() as card, Suit() as led):
                notes = bowers.refusal_notes(view, card, led)
                return " ".join([super().why_not(view, refusal), *notes])
            case IllegalMove(EuchreReason() as reason):
                return _(_REFUSALS[reason], card=card_text(view.detail.upcard))
        return super().why_not(view, refusal)

    def call_label(self, view: View[Detail], move: Move) -> str:
        return bidding.label(view, move)

    def stage_title(self, view: View[Detail], stage: str) -> str:
        if stage == early.DEFENCE and view.detail.contract:
            return _("When you are asked how to defend…")
        return _(_STAGES[stage]) if stage in _STAGES else super().stage_title(view, stage)

    def queued_label(self, view: View[Detail], stage: str, move: Move) -> str:
        if stage == early.DEFENCE:
            return bidding.defence_label(move)
        return super().queued_label(view, stage, move)

    def standing_label(self, key: str) -> str:
        return _(_STANDING_ANSWERS[key])

    def offers_standing(self, key: str, seats: int) -> bool:
        return seats == SEATS

    def caution(self, view: View[Detail], move: Move) -> str | None:
        if not goes_alone(move):
            return None
        if move == ALONE and view.detail.phase is not Phase.LONE_CALL:
            return _(
                "Defend alone? Your partner sits this deal out. You score 4 instead of 2, "
                "but only if you take three tricks by yourself."
            )
        return _(
            "Go alone? Your partner sits this deal out. All five tricks score 4 instead of 2; "
            "three or four still score 1, and with fewer you are euchred."
        )

    def narrate(self, event: Event, view: View[Detail], names: Names) -> str | None:
        match event:
            case TurnedDown(upcard):
                return _("The {card} was turned down.", card=card_text(upcard))
            case ThrewIn() | WentUnder():
                return new_cards.narrate(event, names)
            case Moved(move=move) if event.audience is EVERYONE and new_cards.is_told_later(move):
                return None
            case Moved(seat, Move(card=None) as move) if event.audience is EVERYONE:
                return bidding.call_text(view, seat, move, names)
            case Moved(seat, move) if move == ALONE:
                return _("{name} chose to defend alone.", name=names[seat])
            case Moved(seat, Move(card=None)):
                return _("{name} chose to defend together.", name=names[seat])
            case Revealed(choices):
                return bidding.defence_text(view, choices, names)
        return super().narrate(event, view, names)

    def is_news(self, event: Event) -> bool:
        match event:
            case Moved(move=move) if event.audience is EVERYONE:
                return move.verb in ("order", "name", "notrump", "alone")
            case ThrewIn() | WentUnder():
                return True
            case Revealed(choices):
                return any(move == ALONE for _seat, move in choices)
        return super().is_news(event)


def _contract_line(view: View[Detail], contract: Contract, names: Names) -> str:
    if contract.maker == view.seat:
        whose = N_("your **loner**") if contract.alone else N_("your call")
    else:
        whose = N_("{name}'s **loner**") if contract.alone else N_("{name}'s call")
    if contract.trumps:
        trump = _("Trump: **{suit}**", suit=suit_text(contract.trumps))
    else:
        trump = f"**{_('No trump')}**"
    return f"{trump} · {_(whose, name=names[contract.maker])}"


def _tricks_line(view: View[Detail], contract: Contract, names: Names) -> str:
    if view.seats < SEATS:
        won, names = tricks_won(view.detail.tricks, view.seats), with_you(view, names)
        seats = clockwise(contract.maker if view.seat is None else view.seat, view.seats)
        return _("Tricks: {counts}", counts=" · ".join(f"{names[s]} **{won[s]}**" for s in seats))
    made = makers_tricks(contract, view.detail.tricks)
    lost = len(view.detail.tricks) - made
    if view.seat is None:
        return _("Tricks: callers **{made}** · defenders **{lost}**", made=made, lost=lost)
    us, them = (made, lost) if view.seat in contract.makers else (lost, made)
    return _("Tricks: us **{us}** · them **{them}**", us=us, them=them)


PRESENTER = EuchrePresenter()
