"""An exact solver for two sides that play for tricks with all the cards on the table."""

from engine.moves import Seat
from engine.players.sketch import TrickSketch


class Solver:
    """Solves one position for a side, which is given with a bit for each of its seats."""

    def __init__(self, deal: TrickSketch, side: int) -> None:
        self._nodes = 0
        self._deal, self._side, self._hands = deal, side, deal.hands[:]
        self._suit, self._beaters = deal.order.suit, deal.order.beaters

    @property
    def work(self) -> int:
        return self._nodes * 2 // 5

    def can_take(self, tricks: int) -> bool:
        """Tell whether the side can be sure of so many more tricks, the one under way included."""
        deal = self._deal
        spare = self._hands[deal.turn].bit_count() - tricks
        if tricks <= 0 or spare < 0:
            return tricks <= 0
        return self._search(
            deal.turn, deal.led, deal.beaters, deal.header, deal.to_play, tricks, spare
        )

    def _search(
        self, seat: Seat, led: int, beaters: int, header: Seat, to_play: int, need: int, spare: int
    ) -> bool:
        """The side must still win `need` tricks, and can afford to lose `spare`."""
        self._nodes += 1
        side, hand = self._side, self._hands[seat]
        wish = side >> seat & 1 == 1
        cards = hand & led or hand
        # Cards that head the trick are the likeliest to decide it, unless a friend has it.
        eager = cards & beaters if led and side >> header & 1 != wish else 0
        found = not wish
        while cards and found != wish:
            card = (cards & eager or cards).bit_length() - 1
            bit = 1 << card
            cards ^= bit
            self._hands[seat] = hand ^ bit
            is_best = not led or bit & beaters != 0
            head = seat if is_best else header
            if to_play > 1:
                found = self._search(
                    self._deal.next[seat],
                    led or self._suit[card],
                    self._beaters[card] if is_best else beaters,
                    head,
                    to_play - 1,
                    need,
                    spare,
                )
            elif side >> head & 1:
                playing = self._deal.playing
                found = need == 1 or self._search(head, 0, 0, head, playing, need - 1, spare)
            else:
                playing = self._deal.playing
                found = spare > 0 and self._search(head, 0, 0, head, playing, need, spare - 1)
        self._hands[seat] = hand
        return found
