"""Euchre in words: the bidding, the bowers, who sits out, and what it all came to."""

from bot.present.presenter import Presenter, trick_lines, why_won
from bot.present.words import (
    Names,
    card_text,
    cards_text,
    counted,
    listed,
    named,
    side_text,
    suit_name,
    suit_text,
)
from engine.cards import JOKER, Card, Suit
from engine.deal import View
from engine.errors import IllegalMove, Reason
from engine.events import EVERYONE, Event, Moved, PickedUp, Revealed
from engine.games.euchre.bidding import ALONE, ORDER, PASS, EuchreReason, goes_alone
from engine.games.euchre.bowers import RANKINGS, left_bower, right_bower
from engine.games.euchre.contract import SEATS, TRICKS, Contract, partner
from engine.games.euchre.scoring import Result, makers_tricks, result_of
from engine.games.euchre.view import Detail, Phase, TurnedDown
from engine.moves import Move, Seat

_TASKS = {
    Phase.ROUND_ONE: "to order up or pass",
    Phase.ROUND_TWO: "to name trumps or pass",
    Phase.BLIND_CALL: "to name trumps blind",
    Phase.EXCHANGE: "to discard",
    Phase.LONE_CALL: "to go alone or not",
    Phase.DEFENCE: "to defend alone or not",
}
_VERDICTS = {
    Result.MADE: "Made",
    Result.MARCH: "A march",
    Result.LONE_MARCH: "A lone march",
    Result.EUCHRED: "Euchred",
    Result.EUCHRED_ALONE: "Euchred by a lone defender",
}
_STAKES = (
    "-# Makers score 1 for three or four tricks, 2 for all five, and 4 for all five alone. "
    "With fewer than three they are euchred: the others score 2."
)


class EuchrePresenter(Presenter[Detail]):
    def situation(self, view: View[Detail], names: Names) -> list[str]:
        detail, contract = view.detail, view.detail.contract
        if contract is None:
            return [_upcard_line(view, names), *_passes(view, names)]
        lines = [_contract_line(contract, names), _bowers_line(view, contract.trumps)]
        if not detail.tricks:
            lines += _passes(view, names)
        lines.append(f"-# {_upcard_line(view, names)}")
        if contract.lone_defender is not None:
            lines.append(f"{names[contract.lone_defender]} defends **alone**.")
        if contract.sitting_out:
            lines.append(f"Sitting out: {named(contract.sitting_out, names)}")
        if detail.phase in (Phase.PLAY, Phase.OVER):
            taken = makers_tricks(contract, detail.tricks)
            lines.append(
                f"Tricks: {side_text(contract.makers, names)} **{taken}** (makers) · "
                f"{side_text(contract.defenders, names)} **{len(detail.tricks) - taken}**"
            )
        return lines + trick_lines(detail.current, detail.tricks, names)

    def task(self, view: View[Detail]) -> str:
        if _is_dealer_stuck(view):
            return "to name trumps"
        return _TASKS.get(view.detail.phase) or ("to play" if view.detail.current else "to lead")

    def question(self, view: View[Detail], names: Names) -> str:
        assert view.seat is not None
        mate = names[partner(view.seat)]
        match view.detail.phase:
            case Phase.ROUND_ONE:
                return f"{_order_question(view, view.seat, names)}\n{_STAKES}"
            case Phase.ROUND_TWO:
                return f"{_name_question(view)}\n{_STAKES}"
            case Phase.BLIND_CALL:
                return (
                    "You turned up the Joker, the highest trump, and it is yours. "
                    f"Name trumps before you see your hand.\n{_STAKES}"
                )
            case Phase.EXCHANGE:
                return _discard_question(view)
            case Phase.LONE_CALL:
                return f"Play together with {mate}, or go alone?\n{_STAKES}"
            case Phase.DEFENCE:
                return (
                    f"Defend together with {mate}, or alone? Three tricks euchre the makers: "
                    "2 points together, 4 alone.\n"
                    "-# Together is usual. Alone needs three tricks from your own hand."
                )
        return _play_question(view)

    def reckoning(self, view: View[Detail], names: Names) -> list[str]:
        contract = view.detail.contract
        if contract is None:
            return ["Everybody passed twice, so nobody scores."]
        taken = makers_tricks(contract, view.detail.tricks)
        result = result_of(contract, taken)
        makers = names[contract.maker] + (", alone," if contract.alone else "'s side")
        tricks = {0: "no trick", TRICKS: "all five tricks"}.get(taken) or counted(taken, "trick")
        short = ", short of the 3 needed" if result.is_euchre and taken else ""
        scorers = side_text(contract.defenders if result.is_euchre else contract.makers, names)
        return [
            f"{makers} made {suit_text(contract.trumps)} trumps and took {tricks}{short}.",
            f"**{_VERDICTS[result]}:** {counted(result.points, 'point')} to {scorers}.",
        ]

    def why_trick(self, view: View[Detail], names: Names) -> str | None:
        if not view.detail.tricks:
            return None
        trick, trumps = view.detail.tricks[-1], view.ranking.trumps
        assert trumps is not None
        notes = (_bower_note(card, trumps) for _, card in trick.plays)
        return " ".join([why_won(view, trick, names), *filter(None, notes)])

    def why_not(self, view: View[Detail], refusal: IllegalMove) -> str:
        upcard = card_text(view.detail.upcard)
        match refusal:
            case IllegalMove(Reason.MUST_FOLLOW_SUIT, Card() as card, Suit() as led):
                return " ".join([*_changed_suits(view, card, led), super().why_not(view, refusal)])
            case IllegalMove(EuchreReason.DEALER_IS_STUCK):
                return "This table plays “stick the dealer”: you may not pass a second time."
            case IllegalMove(EuchreReason.DEALERS_PARTNER_MUST_GO_ALONE):
                return "At this table the dealer's partner may order up only by going alone."
            case IllegalMove(EuchreReason.SUIT_WAS_TURNED_DOWN):
                return f"The {upcard} was turned down, so its suit cannot be trumps in this deal."
            case IllegalMove(EuchreReason.MUST_KEEP_UPCARD):
                return f"At this table the dealer keeps the upcard, the {upcard}. Discard another."
        return super().why_not(view, refusal)

    def label(self, view: View[Detail], move: Move) -> str:
        alone = " alone" if move.word else ""
        if move.suit:
            return f"{move.suit.sign} {suit_name(move.suit).capitalize()}{alone}"
        if move.verb == ORDER.verb:
            return f"{'Pick it up' if view.seat == view.dealer else 'Order it up'}{alone}"
        if view.detail.phase is Phase.DEFENCE:
            return f"Defend {move.verb}"
        if view.detail.phase is Phase.LONE_CALL:
            return "Go alone" if move == ALONE else "Play together"
        return super().label(view, move)

    def caution(self, view: View[Detail], move: Move) -> str | None:
        if not goes_alone(move):
            return None
        if view.detail.phase is Phase.DEFENCE:
            return (
                "Defend alone? Your partner sits this deal out. You score 4 instead of 2, "
                "but only if you take three tricks by yourself."
            )
        return (
            "Go alone? Your partner sits this deal out. All five tricks score 4 instead of 2; "
            "three or four still score 1, and with fewer you are euchred."
        )

    def narrate(self, event: Event, view: View[Detail], names: Names) -> str | None:
        contract = view.detail.contract
        match event:
            case TurnedDown(upcard):
                return f"The {card_text(upcard)} was turned down."
            case Moved(seat, move) if event.audience is EVERYONE:
                idle = f" {names[partner(seat)]} sits out." if goes_alone(move) else ""
                return f"{names[seat]} {self.deed(view, move)}.{idle}"
            case Moved(seat, move) if move.card is None:
                return f"{names[seat]} chose to defend {move.verb}."
            case PickedUp(seat, cards):
                return f"{names[seat]} took the {cards_text(cards)} into their hand."
            case Revealed(choices) if contract:
                loner = contract.lone_defender
                if loner is None:
                    return f"{named(contract.defenders, names)} stayed in to defend together."
                both = all(move == ALONE for _, move in choices)
                why = "Both defenders offered, and the one at the maker's left has the right. "
                return (
                    f"{why if both else ''}{names[loner]} defends **alone**. "
                    f"{names[partner(loner)]} sits out."
                )
        return super().narrate(event, view, names)

    def deed(self, view: View[Detail], move: Move) -> str:
        alone = " and went **alone**" if move.word else ""
        upcard = view.detail.upcard
        match move.verb:
            case "pass":
                return "passed"
            case "order" if upcard.suit:
                trumps = suit_text(upcard.suit)
                return f"ordered up the {card_text(upcard)} to make **{trumps}** trumps{alone}"
            case "name" if move.suit:
                blind = "turned up the Joker and blindly " if upcard is JOKER else ""
                return f"{blind}named **{suit_text(move.suit)}** as trumps{alone}"
            case "alone":
                return "went **alone**"
            case "together":
                return "kept their partner in"
        return super().deed(view, move)

    def is_news(self, event: Event) -> bool:
        match event:
            case Moved(_, move) if event.audience is EVERYONE:
                return move.verb in ("order", "name", "alone")
            case Revealed(choices):
                return any(move == ALONE for _, move in choices)
        return super().is_news(event)


def _contract_line(contract: Contract, names: Names) -> str:
    alone = ", **alone**" if contract.alone else ""
    return f"Trumps: **{suit_text(contract.trumps)}**, made by {names[contract.maker]}{alone}"


def _bowers_line(view: View[Detail], trumps: Suit) -> str:
    joker = (JOKER,) if view.rules["joker"] else ()
    top = cards_text((*joker, right_bower(trumps), left_bower(trumps)))
    return f"-# Top trumps: {top}, then A{trumps.sign} K{trumps.sign} and so on"


def _upcard_line(view: View[Detail], names: Names) -> str:
    detail, dealer = view.detail, names[view.dealer]
    upcard = card_text(detail.upcard)
    if detail.phase in (Phase.ROUND_ONE, Phase.BLIND_CALL):
        return f"{dealer} dealt and turned up the **{upcard}**."
    if detail.dealer_took_upcard:
        own = detail.discarded
        discarded = f" You discarded the {card_text(own)}." if own else ""
        return f"{dealer} dealt and took the {upcard}.{discarded}"
    if any(move.verb == ORDER.verb for _, move in detail.calls):
        return f"{dealer} dealt, and the {upcard} stays on the table."
    return f"{dealer} dealt, and the {upcard} was turned down."


def _passes(view: View[Detail], names: Names) -> list[str]:
    passed = [names[seat] for seat, move in view.detail.calls if move == PASS]
    rounds = {"one": passed[:SEATS], "two": passed[SEATS:]}
    small = "-# " if view.detail.contract else ""
    return [
        f"{small}Round {number}: {'everybody' if len(who) == SEATS else listed(who)} passed."
        for number, who in rounds.items()
        if who
    ]


def _is_dealer_stuck(view: View[Detail]) -> bool:
    is_last_call = view.detail.phase is Phase.ROUND_TWO and view.dealer in view.awaited
    return is_last_call and bool(view.rules["stick_the_dealer"])


def _order_question(view: View[Detail], seat: Seat, names: Names) -> str:
    upcard = view.detail.upcard
    assert upcard.suit is not None
    taker = {view.dealer: "You take", partner(view.dealer): "Your partner takes"}.get(
        seat, f"Your opponent {names[view.dealer]} takes"
    )
    exchange = f"{taker} the {card_text(upcard)}, and your side needs three tricks."
    if ORDER not in view.legal:
        exchange = "As the dealer's partner you may only do so alone, and then need three tricks."
    return (
        f"Make **{suit_text(upcard.suit)}** trumps, or pass? {exchange}\n"
        f"Your trumps would be: {_trumps_held(view, upcard.suit)}"
    )


def _name_question(view: View[Detail]) -> str:
    ask = "You are stuck: name trumps." if _is_dealer_stuck(view) else "Name trumps, or pass?"
    suits = (move.suit for move in view.legal if move.suit and not move.word)
    held = " · ".join(f"in {suit_name(suit)} {_trumps_held(view, suit)}" for suit in suits)
    return f"{ask} Your side then needs three tricks.\nYour trumps would be: {held}"


def _trumps_held(view: View[Detail], trumps: Suit) -> str:
    ranking = RANKINGS[trumps]
    return cards_text(ranking.sorted(ranking.following(view.hand, trumps))) or "none"


def _discard_question(view: View[Detail]) -> str:
    upcard = card_text(view.detail.upcard)
    choice = "another card" if view.rules["must_pick_up"] else "any one card"
    return (
        f"You took the {upcard}. Discard {choice}, face down.\n"
        "-# Keep trumps and Aces. Emptying a suit lets you trump it."
    )


def _play_question(view: View[Detail]) -> str:
    led, trumps = view.led, view.ranking.trumps
    if led is None:
        return "Lead any card."
    if view.ranking.following(view.hand, led):
        return f"{suit_name(led).capitalize()} were led: follow suit."
    can_trump = view.ranking.following(view.hand, trumps)
    hint = " A trump beats every other suit." if can_trump else ""
    return f"You have no {suit_name(led)}, so play any card.{hint}"


def _bower_note(card: Card, trumps: Suit) -> str | None:
    if card is JOKER:
        return "The Joker is the best bower, the highest trump of all."
    if card is right_bower(trumps):
        return f"The {card_text(card)} is the right bower, above the left bower and the Ace."
    if card is left_bower(trumps):
        return (
            f"The {card_text(card)} is the left bower: it is a {_one_of(trumps)} now, "
            "and ranks above the Ace."
        )
    return None


def _changed_suits(view: View[Detail], card: Card, led: Suit) -> list[str]:
    """Name the cards behind a refusal that do not belong to the suit printed on them."""
    trumps = view.ranking.trumps
    assert trumps is not None
    involved = [view.detail.current[0].card, *view.ranking.following(view.hand, led), card]
    return [
        f"The {card_text(bower)} is a {_one_of(trumps)} now, as the {title} bower."
        for bower, title in ((JOKER, "best"), (left_bower(trumps), "left"))
        if bower in involved
    ]


def _one_of(suit: Suit) -> str:
    return suit_name(suit).removesuffix("s")


PRESENTER = EuchrePresenter()
