"""Minimisère in words: what everybody's tricks are worth, the bids of five, and the odd leads."""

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
from bot.present.words import Names, card_text, named, plays_text, ranks_label, small, suit_name
from engine.cards import JOKER, Card, Rank
from engine.deal import View
from engine.errors import IllegalMove, Reason
from engine.events import Event, Moved, TrickWon
from engine.games.minimisere.deal import BID_FIVE, MinimisereReason, winning
from engine.games.minimisere.pack import HAND_SIZE, PACKS
from engine.games.minimisere.scoring import BID_BEATEN, BID_MADE, POINTS, unbeaten
from engine.games.minimisere.view import Detail
from engine.moves import Move, Seat
from engine.tricks import Play, Trick, tricks_won

_BID_STAKES = {"made": BID_MADE, "beaten": BID_BEATEN}
_DEUCE = N_("A Deuce wins when it is led.")


class MinimiserePresenter(Presenter[Detail]):
    def situation(self, view: View[Detail], names: Names) -> list[str]:
        detail = view.detail
        lines = [small(_pack_line(view))]
        lines += _bid_lines(view, names) if detail.bidders else _worth_lines(view, names)
        if detail.faced and detail.faced_leads:
            card = card_text(detail.faced)
            lines.append(_("The faced **{card}** leads, but cannot win.", card=card))
        return lines + trick_lines(detail.trick, detail.tricks, names)

    def summary(self, view: View[Detail], names: Names) -> list[str]:
        detail, listed, lines = view.detail, with_you(view, names), []
        if standing := unbeaten(detail.bidders, detail.tricks):
            lines.append(_("**Five bid:** {names}", names=named(standing, listed)))
        elif detail.tricks:
            won = enumerate(tricks_won(detail.tricks, view.seats))
            counts = (f"{listed[seat]} **{count}**" for seat, count in won if count)
            lines.append(_("Tricks: {counts}", counts=" · ".join(counts)))
        if detail.faced and detail.faced_leads:
            lines.append(_("The faced **{card}** leads.", card=card_text(detail.faced)))
        return lines + short_trick_lines(view, detail.trick, detail.tricks, names)

    def recent_tricks(self, view: View[Detail], names: Names, most: int) -> list[str]:
        return won_lines(view, view.detail.tricks, names, most)

    def ask(self, view: View[Detail], names: Names) -> str:
        return ask_for_card(view, is_lead=_is_lead(view))

    def tip(self, view: View[Detail], names: Names) -> str | None:
        if view.detail.bidders:
            return _aim(view, names)
        return " ".join([_points_line(), *([_(_DEUCE)] if _is_lead(view) else [])])

    def verdict(self, view: View[Detail]) -> str | None:
        if not view.detail.bidders:
            return None
        is_made = unbeaten(view.detail.bidders, view.detail.tricks)
        return _("five made") if is_made else _("five failed")

    def spread(self, view: View[Detail]) -> Spread:
        detail = view.detail
        spread = trick_spread(view, detail.trick, detail.tricks)._replace(
            heading=_("No trump"), marks=[(seat, _("bid five")) for seat in detail.bidders]
        )
        if detail.trick:
            spread = spread._replace(best=winning(detail.trick, view.led, detail.faced_leads).seat)
        if detail.faced_leads:
            return spread._replace(heading=_("Faced"), card=detail.faced)
        return spread

    def task(self, view: View[Detail]) -> str:
        return _("to lead") if _is_lead(view) else _("to play")

    def question(self, view: View[Detail], names: Names) -> str:
        lines = [_play_question(view), _aim(view, names)]
        if not view.detail.bidders:
            lines.append(small(_points_line()))
        if BID_FIVE in view.legal and _can_win(view):
            offer = _("Or first **bid five**: {made} if you take all five, else 0.", **_BID_STAKES)
            lines.append(small(offer))
        return "\n".join(lines)

    def reckoning(self, view: View[Detail], names: Names) -> list[str]:
        bidders, tricks = view.detail.bidders, view.detail.tricks
        if not bidders:
            lines = _worth_lines(view, names)
            if HAND_SIZE in _by_tricks(view):
                lines.append(small(_("All five tricks score only after a bid of five.")))
            return lines
        if standing := unbeaten(bidders, tricks):
            made = _(
                "{name} bid five and took all five, worth **{made}**. Nobody else scores.",
                name=named(standing, names),
                **_BID_STAKES,
            )
            return [made]
        lines = [
            _(
                "{name} bid five but lost trick {number}: **0**",
                name=names[seat],
                number=_first_lost(seat, tricks),
            )
            for seat in bidders
        ]
        if others := named(set(range(view.seats)) - set(bidders), names):
            lines.append(_("{names}: **{beaten}** for the failed bid", names=others, **_BID_STAKES))
        return lines

    def why_trick(self, view: View[Detail], names: Names) -> str | None:
        tricks, faced = view.detail.tricks, view.detail.faced
        if not tricks:
            return None
        trick = tricks[-1]
        cards = dict(trick.plays)
        card = cards.pop(trick.winner)
        facts = {"name": names[trick.winner], "card": card_text(card)}
        if card.suit is None:
            return _("{name} led a Joker, and a Joker that is led always wins.", **facts)
        if faced and len(tricks) == 1:
            said = _(
                "The faced {faced} led {suit}, but cannot win. "
                "{name} won with the {card}, the highest of that suit from a hand.",
                faced=card_text(faced),
                suit=suit_name(card.suit),
                **facts,
            )
        elif card.rank is Rank.TWO:
            return _("{name} led the {card}, and a Deuce that is led always wins.", **facts)
        else:
            said = why_won(view, trick, names)
        if any(other.rank in (Rank.TWO, Rank.JOKER) for other in cards.values()):
            return " ".join([said, _("A Deuce or a Joker has its power only when it is led.")])
        return said

    def why_not(self, view: View[Detail], refusal: IllegalMove) -> str:
        match refusal:
            case IllegalMove(MinimisereReason.ALREADY_BID):
                return _("You have bid five already. Now play a card.")
            case IllegalMove(MinimisereReason.TOO_LATE_TO_BID):
                return _("Too late: five can be bid only before your card to the first trick.")
            case IllegalMove(Reason.MUST_FOLLOW_SUIT, Card() as card):
                said, faced = [super().why_not(view, refusal)], view.detail.faced
                if faced and view.detail.faced_leads:
                    said.append(_("The faced {card} is the lead.", card=card_text(faced)))
                if card is JOKER:
                    said.append(_("A Joker may be led, or thrown when you cannot follow."))
                return " ".join(said)
        return super().why_not(view, refusal)

    def call_label(self, view: View[Detail], move: Move) -> str:
        return _("Bid five")

    def caution(self, view: View[Detail], move: Move) -> str | None:
        if move != BID_FIVE:
            return None
        if not _can_win(view):
            return _("Bid five? You cannot win this trick, so the bid would fail and score 0.")
        return _(
            "Bid five? Take every trick, this one included, and you score {made}. Lose one "
            "and you score nothing. A bid cannot be taken back.",
            **_BID_STAKES,
        )

    def narrate(self, event: Event, view: View[Detail], names: Names) -> str | None:
        faced = view.detail.faced
        match event:
            case Moved(seat, move) if move == BID_FIVE:
                return _("{name} **bid five**, and needs every trick.", name=names[seat])
            case TrickWon(1, trick) if faced:
                return _(
                    "**Trick 1** to {name}: faced {card} · {plays}",
                    name=names[trick.winner],
                    card=card_text(faced),
                    plays=plays_text(trick.plays, names),
                )
        return super().narrate(event, view, names)

    def is_news(self, event: Event) -> bool:
        return event.ends_trick or (isinstance(event, Moved) and event.move == BID_FIVE)


def _points_line() -> str:
    table = " · ".join(f"{won}→{worth}" for won, worth in enumerate(POINTS))
    return _("Tricks → points: {table}.", table=table)


def _pack_line(view: View[Detail]) -> str:
    pack = PACKS[view.seats]
    ranks = ranks_label(sorted({card.rank for card in pack if card.suit}, reverse=True))
    if JOKER not in pack:
        return _("No trump. Suits run {ranks}.", ranks=ranks)
    return ngettext(
        "No trump. Suits run {ranks}, and there is {n} Joker.",
        "No trump. Suits run {ranks}, and there are {n} Jokers.",
        pack.count(JOKER),
        ranks=ranks,
    )


def _by_tricks(view: View[Detail]) -> dict[int, list[Seat]]:
    """Group the seats by the tricks they have, most first: seven lines would not fit a phone."""
    counts = tricks_won(view.detail.tricks, view.seats)
    return {
        won: [seat for seat, count in enumerate(counts) if count == won]
        for won in sorted(set(counts), reverse=True)
    }


def _worth_lines(view: View[Detail], names: Names) -> list[str]:
    lines = []
    for won, seats in _by_tricks(view).items():
        who = _("Everybody") if len(seats) == view.seats else named(seats, names)
        line = ngettext(
            "{names}: {n} trick, worth **{now}**",
            "{names}: {n} tricks, worth **{now}**",
            won,
            names=who,
            now=POINTS[won],
        )
        lines.append(line)
    return lines


def _bid_lines(view: View[Detail], names: Names) -> list[str]:
    bidders, tricks = view.detail.bidders, view.detail.tricks
    standing = unbeaten(bidders, tricks)
    lines = []
    if standing:
        who = named(standing, names)
        lines.append(_("**Five bid** by {names}: {won} of 5 taken", names=who, won=len(tricks)))
    if beaten := set(bidders) - set(standing):
        lines.append(_("Failed bids of five: {names}", names=named(beaten, names)))
    if view.scores is None:
        stakes = _("A bid scores {made}. If none is made, the others get {beaten}.", **_BID_STAKES)
        lines.append(small(stakes))
    return lines


def _is_lead(view: View[Detail]) -> bool:
    return not view.detail.trick and not view.detail.faced_leads


def _can_win(view: View[Detail]) -> bool:
    """Tell whether the viewer holds a card that would head the trick under way."""
    assert view.seat is not None
    if _is_lead(view):
        return True
    detail = view.detail
    plays = (Play(view.seat, card) for card in view.ranking.following(view.hand, view.led))
    return any(winning((*detail.trick, own), view.led, detail.faced_leads) == own for own in plays)


def _play_question(view: View[Detail]) -> str:
    if _is_lead(view):
        if JOKER in PACKS[view.seats]:
            return _("Lead any card. A Deuce or a Joker wins when it is led.")
        return _("Lead any card. A Deuce wins when it is led.")
    if view.led is None:
        return _("A Joker was led and wins the trick. Play any card.")
    if not view.detail.faced_leads and view.ranking.following(view.hand, view.led):
        lead = view.detail.trick[0].card
        if lead.rank is Rank.TWO:
            return _("The {card} was led and wins, but you must follow suit.", card=card_text(lead))
    return play_question(view)


def _aim(view: View[Detail], names: Names) -> str:
    assert view.seat is not None
    bidders, tricks = view.detail.bidders, view.detail.tricks
    standing = unbeaten(bidders, tricks)
    facts = {"name": names[standing[0]] if standing else "", **_BID_STAKES}
    if view.seat in standing:
        return _("You bid five: you need every trick for {made} points.", **facts)
    if view.seat in bidders:
        return _("Your bid has failed, but you can still keep {name} from scoring {made}.", **facts)
    if len(standing) > 1:
        return _("You score {beaten} if every bidder loses a trick, and otherwise 0.", **facts)
    if standing:
        return _("You score {beaten} if {name} loses a trick, and otherwise 0.", **facts)
    won = tricks_won(tricks, view.seats)[view.seat]
    if not _can_win(view):
        return ngettext(
            "You stay on {n} trick, worth **{now}**.",
            "You stay on {n} tricks, worth **{now}**.",
            won,
            now=POINTS[won],
        )
    return ngettext(
        "You have {n} trick, worth **{now}**. Taking this one makes it **{then}**.",
        "You have {n} tricks, worth **{now}**. Taking this one makes it **{then}**.",
        won,
        now=POINTS[won],
        then=POINTS[won + 1],
    )


def _first_lost(seat: Seat, tricks: tuple[Trick, ...]) -> int:
    return next(number for number, trick in enumerate(tricks, 1) if trick.winner != seat)


PRESENTER = MinimiserePresenter()
