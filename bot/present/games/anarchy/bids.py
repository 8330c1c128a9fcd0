"""Anarchy's bids: their names, what they pay, and what a player's winnings come to."""

from bot.present.reader import N_, _, ngettext
from bot.present.words import Names, card_text, holding_label, small
from engine.cards import JOKER, Cards
from engine.deal import View
from engine.games.anarchy.scoring import (
    GAMBLING_BIDS,
    QUIT,
    QUITTING_COSTS,
    Bid,
    as_counted,
    bomb_card,
    cards_each,
    counting,
    face_value,
    score,
)
from engine.games.anarchy.view import Detail
from engine.moves import Move, Seat

_BIDS = {
    Bid.SPADES: (N_("Spades"), N_("4 for each spade won")),
    Bid.HEARTS: (N_("Hearts"), N_("4 for each heart won")),
    Bid.DIAMONDS: (N_("Diamonds"), N_("4 for each diamond won")),
    Bid.CLUBS: (N_("Clubs"), N_("4 for each club won")),
    Bid.REDS: (N_("Reds"), N_("2 for each red card won")),
    Bid.BLACKS: (N_("Blacks"), N_("2 for each black card won")),
    Bid.CARDS: (N_("Cards"), N_("1 for each card won")),
    Bid.BEST: (N_("Best"), N_("3 a card in the suit you win most of")),
    Bid.SHORTS: (N_("Shorts"), N_("5 for each card fewer than {dealt} won")),
    Bid.UPPERS: (N_("Uppers"), N_("3 for each A, K, Q, J and {top} won")),
    Bid.DOWNERS: (N_("Downers"), N_("the number on each 2, 3, 4 and 5 won")),
    Bid.FIVERS: (N_("Fivers"), N_("5 × your lowest card won (J {jack} to A {ace})")),
    Bid.VOIDS: (N_("Voids"), N_("25 for each suit you win none of")),
    Bid.DOUBLES: (N_("Doubles"), N_("20, 30 or 40 for winning equally many in 2, 3 or 4 suits")),
}


def title(move: Move) -> str:
    return _(_BIDS[Bid(str(move.word))][0])


def rate(bid: Bid, view: View[Detail]) -> str:
    """Say what a bid pays, in a phrase that stands after a colon."""
    top = 12 if view.rules["long_pack"] else 10
    dealt = cards_each(view.seats, view.rules)
    return _(_BIDS[bid][1], dealt=dealt, top=top, jack=top + 1, ace=top + 4)


def question(view: View[Detail]) -> str:
    lines = [
        _("How will you score? High cards win cards, mostly of their own suit."),
        _("**A suit**: 4 for each card won of that suit"),
        _("**Reds** or **Blacks**: 2 for each card won of that colour"),
    ]
    others = (Bid.CARDS, Bid.BEST, Bid.SHORTS, *GAMBLING_BIDS)
    lines += [f"**{title(b.move)}**: {rate(b, view)}" for b in others if b.move in view.legal]
    if QUIT in view.legal:
        lines.append(_("**Quit**: end the game now, and lose {cost}", cost=QUITTING_COSTS))
    return "\n".join(lines)


def summary(view: View[Detail], names: Names) -> list[str]:
    """Show each bid with its score so far: the viewer's on a line of its own."""
    bids = [
        (title(bid.move), score(bid, won, view.seats, view.rules))
        for bid, won in zip(view.detail.bids, view.detail.won, strict=True)
    ]
    others = " · ".join(
        "\N{NO-BREAK SPACE}".join([names[seat], bid, f"**{points}**"])
        for seat, (bid, points) in enumerate(bids)
        if seat != view.seat
    )
    if view.seat is None:
        return [others]
    bid, points = bids[view.seat]
    own = ngettext(
        "Your bid: **{bid}** · {n} point", "Your bid: **{bid}** · {n} points", points, bid=bid
    )
    return [small(others), own]


def score_lines(view: View[Detail], seat: Seat, names: Names) -> list[str]:
    """Show a seat's bid, its score so far, and the cards that it has won."""
    bid, won = view.detail.bids[seat], view.detail.won[seat]
    points = score(bid, won, view.seats, view.rules)
    line = _("{name} bid {bid}: **{points}**", name=names[seat], bid=title(bid.move), points=points)
    return [line, *_winnings(won)]


def final_score_lines(view: View[Detail], seat: Seat, names: Names) -> list[str]:
    """Show how a seat's score adds up."""
    bid, won = view.detail.bids[seat], view.detail.won[seat]
    points = score(bid, won, view.seats, view.rules)
    line = _(
        "{name} bid {bid}: {working} = **{points}**",
        name=names[seat],
        bid=title(bid.move),
        working=_calculation(bid, won, points, view),
        points=points,
    )
    lines = [line, *_winnings(won)]
    if JOKER in won:
        card = card_text(bomb_card(bid, won, view.seats, view.rules))
        lines.append(small(_("The bomb counts as the {card}.", card=card)))
    return lines


def _winnings(won: Cards) -> list[str]:
    if not won:
        return []
    line = N_("Won {count}: {cards} · bomb") if JOKER in won else N_("Won {count}: {cards}")
    return [small(_(line, count=len(won), cards=holding_label(won)))]


def _calculation(bid: Bid, won: Cards, points: int, view: View[Detail]) -> str:
    cards = counting(bid, as_counted(bid, won, view.seats, view.rules), view.rules)
    match bid:
        case Bid.SHORTS:
            return ngettext("{n} card short × 5", "{n} cards short × 5", points // 5)
        case Bid.VOIDS:
            return ngettext("{n} missing suit × 25", "{n} missing suits × 25", points // 25)
        case Bid.DOUBLES if points:
            return _("equally many in {count} suits", count=points // 10)
        case Bid.DOUBLES:
            return _("no two suits equal")
        case _ if not cards:
            return _("no card that counts")
        case Bid.BEST:
            return _("{count} in the longest suit × 3", count=points // 3)
        case Bid.DOWNERS:
            return " + ".join(sorted(str(face_value(card, view.rules)) for card in cards))
        case Bid.FIVERS:
            return _("lowest card {value} × 5", value=points // 5)
    each = points // len(cards)
    return ngettext("{n} card × {each}", "{n} cards × {each}", len(cards), each=each)
