"""What a deal of Euchre is worth, and what it came to, at a table of two, three or four."""

from bot.present.reader import N_, _, ngettext
from bot.present.words import Names, named, side_text, suit_text
from engine.deal import View
from engine.games.euchre.bidding import REDEAL
from engine.games.euchre.contract import SEATS, Contract
from engine.games.euchre.scoring import Result, makers_tricks, result_of
from engine.games.euchre.view import Detail

_STAKES = {
    2: N_(
        "Three or four tricks score 1, and all five 2. "
        "With fewer than three you are euchred: your opponent scores 2."
    ),
    3: N_(
        "You would play against both others. Three or four tricks score 1, and all five 3. "
        "With fewer than three you are euchred: each opponent scores 2."
    ),
    4: N_(
        "Three or four tricks score 1, all five 2, and all five alone 4. "
        "With fewer than three you are euchred: the other side scores 2."
    ),
}
_POINTS = {
    Result.MADE: N_("**Made: 1 point** to {side}."),
    Result.MARCH: N_("**A march: 2 points** to {side}."),
    Result.LONE_MARCH: N_("**Loner made: 4 points** to {side}."),
    Result.EUCHRED: N_("**Euchred: 2 points** to {side}."),
    Result.EUCHRED_ALONE: N_("**Euchred by a lone defender: 4 points** to {side}."),
}
_POINTS_WITH_THREE = _POINTS | {
    Result.MARCH: N_("**A march: 3 points** to {side}."),
    Result.EUCHRED: N_("**Euchred: 2 points each** to {side}."),
}
_VERDICTS = {
    Result.MARCH: N_("a march"),
    Result.LONE_MARCH: N_("a loner"),
    Result.EUCHRED: N_("a euchre"),
    Result.EUCHRED_ALONE: N_("a euchre"),
}


def stakes(seats: int) -> str:
    return _(_STAKES[seats])


def verdict(view: View[Detail]) -> str | None:
    if (contract := view.detail.contract) is None:
        return _("a redeal") if _is_thrown_in(view) else _("all passed")
    word = _VERDICTS.get(result_of(contract, makers_tricks(contract, view.detail.tricks)))
    return word and _(word)


def reckoning(view: View[Detail], names: Names) -> list[str]:
    contract = view.detail.contract
    if _is_thrown_in(view):
        return [_("Nobody scores, and the same dealer deals again.")]
    if contract is None:
        return [_("Everybody passed twice, so nobody scores.")]
    taken = makers_tricks(contract, view.detail.tricks)
    result = result_of(contract, taken)
    scorers = contract.defenders if result.is_euchre else contract.makers
    side = side_text(scorers, names) if view.seats == SEATS else named(scorers, names)
    points = (_POINTS_WITH_THREE if view.seats == 3 else _POINTS)[result]
    return [_story(contract, taken, names), _(points, side=side)]


def _is_thrown_in(view: View[Detail]) -> bool:
    return any(move == REDEAL for _seat, move in view.detail.calls)


def _story(contract: Contract, taken: int, names: Names) -> str:
    suit = suit_text(contract.trumps) if contract.trumps else _("no trump")
    facts = {"name": names[contract.maker], "suit": suit}
    if contract.alone:
        return ngettext(
            "{name} called {suit} alone, and took {n} trick.",
            "{name} called {suit} alone, and took {n} tricks.",
            taken,
            **facts,
        )
    if contract.seats < SEATS:
        return ngettext(
            "{name} called {suit}, and took {n} trick.",
            "{name} called {suit}, and took {n} tricks.",
            taken,
            **facts,
        )
    return ngettext(
        "{name} called {suit}, and their side took {n} trick.",
        "{name} called {suit}, and their side took {n} tricks.",
        taken,
        **facts,
    )
