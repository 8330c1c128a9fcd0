"""Whom a game's cards favoured, and who did best with theirs."""

from collections.abc import Callable, Sequence
from typing import Any

from bot.present.reader import _
from bot.present.words import margin_text, small
from bot.values.par import DealPar, Fortune
from engine.game import Game
from engine.moves import Seat

Side = tuple[Seat, ...]


def luck_line(game: Game[Any], deals: Sequence[DealPar], name: Callable[[Side], str]) -> str | None:
    if not any(deal.is_finished for deal in deals):
        return None
    fortunes = {side: Fortune.of(game, deals, side[0]) for side in game.sides(len(deals[0].par))}
    lucky = max(fortunes, key=lambda side: fortunes[side].luck)
    best = max(fortunes, key=lambda side: fortunes[side].above_par)
    facts = {
        "lucky": name(lucky),
        "luck": margin_text(round(fortunes[lucky].luck, 1)),
        "above_par": margin_text(round(fortunes[best].above_par, 1)),
    }
    if best == lucky:
        said = _(
            "🍀 Best cards ({luck}) and best with them ({above_par} above par): {lucky}.", **facts
        )
    else:
        said = _(
            "🍀 The cards favoured {lucky} ({luck}). "
            "Best with theirs: {best} ({above_par} above par).",
            best=name(best),
            **facts,
        )
    return small(said)
