"""Euchre in words: the table, the play, and what it all came to."""

from bot.present.games.euchre import bidding, bowers
from bot.present.presenter import (
    Presenter,
    Spread,
    ask_for_card,
    play_question,
    short_trick_lines,
    trick_lines,
    trick_spread,
    why_won,
    with_you,
    won_lines,
)
from bot.present.reader import N_, _, ngettext
from bot.present.words import Names, card_text, named, side_text, small, suit_text
from engine.cards import Card, Suit
from engine.deal import View
from engine.errors import IllegalMove, Reason
from engine.events import EVERYONE, Event, Moved, Revealed
from engine.games.euchre import early
from engine.games.euchre.bidding import ALONE, PASS, TOGETHER, EuchreReason, goes_alone
from engine.games.euchre.contract import SEATS, Contract
from engine.games.euchre.scoring import Result, makers_tricks, result_of
from engine.games.euchre.view import Detail, Phase, TurnedDown
from engine.moves import Move

_TASKS = {
    Phase.ROUND_ONE: N_("to order up or pass"),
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
_VERDICTS = {
    Result.MADE: N_("**Made: 1 point** to {side}."),
    Result.MARCH: N_("**A march: 2 points** to {side}."),
    Result.LONE_MARCH: N_("**Loner made: 4 points** to {side}."),
    Result.EUCHRED: N_("**Euchred: 2 points** to {side}."),
    Result.EUCHRED_ALONE: N_("**Euchred by a lone defender: 4 points** to {side}."),
}
_SHORT_VERDICTS = {
    Result.MARCH: N_("a march"),
    Result.LONE_MARCH: N_("a loner"),
    Result.EUCHRED: N_("a euchre"),
    Result.EUCHRED_ALONE: N_("a euchre"),
}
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
}


class EuchrePresenter(Presenter[Detail]):
    def situation(self, view: View[Detail], names: Names) -> list[str]:
        detail, contract = view.detail, view.detail.contract
        if contract is None:
            return [bidding.upcard_line(view, names), *bidding.pass_lines(view, names)]
        lines = [
            _contract_line(view, contract, names),
            small(bowers.top_trumps(view, contract.trumps)),
        ]
        lines.append(small(bidding.upcard_line(view, names)))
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
            return bidding.summary(view, names)
        lines = [_contract_line(view, contract, names)]
        if contract.lone_defender is not None:
            name = with_you(view, names)[contract.lone_defender]
            lines.append(_("Defending alone: {name}", name=name))
        if view.seat in contract.sitting_out:
            lines.append(_("You are sitting this deal out."))
        if detail.tricks:
            lines.append(_tricks_line(view, contract))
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
        if (contract := view.detail.contract) is None:
            return _("all passed")
        word = _SHORT_VERDICTS.get(result_of(contract, makers_tricks(contract, view.detail.tricks)))
        return word and _(word)

    def is_pass(self, move: Move) -> bool:
        return move in (PASS, TOGETHER)

    def spread(self, view: View[Detail]) -> Spread:
        detail, contract = view.detail, view.detail.contract
        if contract is None:
            is_face_up = detail.phase in (Phase.ROUND_ONE, Phase.BLIND_CALL)
            calls = detail.calls if is_face_up else detail.calls[SEATS:]
            notes = [_("passed") if (seat, PASS) in calls else "" for seat in range(SEATS)]
            heading = _("Upcard") if is_face_up else _("Turned down")
            return Spread(notes, heading=heading, card=detail.upcard)
        spread = trick_spread(view, detail.current, detail.tricks)
        marks = [(contract.maker, _("alone") if contract.alone else _("caller"))]
        if contract.lone_defender is not None:
            marks.append((contract.lone_defender, _("alone")))
        notes = [
            _("sitting out") if seat in contract.sitting_out else note
            for seat, note in enumerate(spread.notes)
        ]
        return spread._replace(notes=notes, heading=_("Trump"), suit=contract.trumps, marks=marks)

    def task(self, view: View[Detail]) -> str:
        if bidding.is_dealer_stuck(view):
            return _("to call trump")
        if view.detail.phase in _TASKS:
            return _(_TASKS[view.detail.phase])
        return _("to play") if view.detail.current else _("to lead")

    def question(self, view: View[Detail], names: Names) -> str:
        if view.detail.phase is Phase.PLAY:
            return play_question(view)
        return bidding.question(view, names)

    def reckoning(self, view: View[Detail], names: Names) -> list[str]:
        contract = view.detail.contract
        if contract is None:
            return [_("Everybody passed twice, so nobody scores.")]
        taken = makers_tricks(contract, view.detail.tricks)
        result = result_of(contract, taken)
        facts = {"name": names[contract.maker], "suit": suit_text(contract.trumps)}
        if contract.alone:
            story = ngettext(
                "{name} called {suit} alone, and took {n} trick.",
                "{name} called {suit} alone, and took {n} tricks.",
                taken,
                **facts,
            )
        else:
            story = ngettext(
                "{name} called {suit}, and their side took {n} trick.",
                "{name} called {suit}, and their side took {n} tricks.",
                taken,
                **facts,
            )
        scorers = contract.defenders if result.is_euchre else contract.makers
        return [story, _(_VERDICTS[result], side=side_text(scorers, names))]

    def why_trick(self, view: View[Detail], names: Names) -> str | None:
        if not view.detail.tricks:
            return None
        trick = view.detail.tricks[-1]
        notes = bowers.notes(view, [card for _seat, card in trick.plays])
        return " ".join([why_won(view, trick, names), *notes])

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
                return move.verb in ("order", "name", "alone")
            case Revealed(choices):
                return any(move == ALONE for _seat, move in choices)
        return super().is_news(event)


def _contract_line(view: View[Detail], contract: Contract, names: Names) -> str:
    if contract.maker == view.seat:
        whose = N_("your **loner**") if contract.alone else N_("your call")
    else:
        whose = N_("{name}'s **loner**") if contract.alone else N_("{name}'s call")
    trump = _("Trump: **{suit}**", suit=suit_text(contract.trumps))
    return f"{trump} · {_(whose, name=names[contract.maker])}"


def _tricks_line(view: View[Detail], contract: Contract) -> str:
    made = makers_tricks(contract, view.detail.tricks)
    lost = len(view.detail.tricks) - made
    if view.seat is None:
        return _("Tricks: callers **{made}** · defenders **{lost}**", made=made, lost=lost)
    us, them = (made, lost) if view.seat in contract.makers else (lost, made)
    return _("Tricks: us **{us}** · them **{them}**", us=us, them=them)


PRESENTER = EuchrePresenter()
