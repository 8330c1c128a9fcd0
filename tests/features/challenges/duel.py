"""A challenge, as its two members meet it."""

from bot.demo.duplicate import labels_on, moves_on, play_deals
from bot.features.challenges import sql

first, last = min, max


class Duel:
    def __init__(self, club, hand):
        self.club, self.hand = club, hand
        self.id = int(hand.buttons[-1].custom_id.split(":")[2])

    @classmethod
    async def made(cls, club, by, of=None, **options):
        hand = await club.command(by, "challenge", **options, **({"member": of} if of else {}))
        if "Open my own" in labels_on(hand):
            hand = await club.click(by, hand, "Open my own")
        assert hand.buttons, hand.content
        return cls(club, hand)

    @classmethod
    async def played(cls, club, one, other, **options):
        """The first plays the first of the moves on offer, and the second the last."""
        duel = await cls.made(club, one, other, **options)
        await duel.play(one, duel.hand)
        await duel.play(other, await duel.accept(other), last)
        return duel

    @property
    def posts(self):
        return [m for m in self.club.channel.messages if self._names_it(m)]

    @property
    def invitation(self):
        return self.posts[0]

    @property
    def result(self):
        return next((m for m in self.posts if "Rematch" in labels_on(m)), None)

    def dms(self, member):
        return [m for m in member.dms if self._names_it(m)]

    async def state(self):
        return await sql.get(self.club.database, self.id)

    async def plays(self, member):
        return await sql.DEALT.plays(self.club.database, self.id, member.id)

    async def accept(self, member):
        return await self.club.click(member, self.invitation, "Accept")

    async def play(self, member, hand, choose=first):
        await play_deals(self.club.sandbox, member, hand, choose)
        await self.club.settle()
        return hand

    async def move(self, member, hand):
        moves = moves_on(hand)
        return await self.club.click(member, hand, moves[first(moves)])

    async def give_up(self, member, hand):
        if "Why?" in labels_on(hand):
            await self.club.click(member, hand, "Why?")
        await self.club.click(member, hand, "Give up")
        return await self.club.click(member, hand, "Give up")

    def _names_it(self, message):
        named = f"{message.content}\n".replace("*", "\n").replace(" ·", "\n")
        return f"challenge {self.id}\n" in named and not message.ephemeral
