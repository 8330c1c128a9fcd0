"""`/challenge`: making one, playing it, and looking back at it."""

from collections.abc import Iterable
from functools import partial

import discord
from discord import app_commands

from bot.cogs import rights
from bot.cogs.access import challenges_open_to, may_see_challenge, require_in_server
from bot.cogs.base import Cog, on_click
from bot.cogs.browsing import VARIANT_CHOICES, show
from bot.cogs.coach import show_review
from bot.cogs.duplicate_hands import DuplicateHands
from bot.cogs.moderate import person_id
from bot.cogs.own_server import require_this_server
from bot.delivery.reply import Reply
from bot.features.challenges import clock, endings, invitations, messages, overview, values
from bot.features.challenges.attempts import ChallengeAttempts
from bot.features.challenges.posting import Poster
from bot.features.challenges.refusals import ChallengeRefusal
from bot.features.challenges.result_messages import line_post, title
from bot.features.challenges.values import Challenge, Place, Shown, Status
from bot.features.coach import service as coaching
from bot.features.duplicate.deals import SHORTEST_GAME, line_of
from bot.features.duplicate.values import DEALS, SEAT, Asked
from bot.present.names import solitary_names
from bot.present.reader import N_
from bot.services import Services
from bot.values.member import Person
from bot.values.player_state import Choice
from bot.values.refusals import Refusal, TableRefusal
from bot.values.variants import VARIANTS
from bot.work.worker import WIDE, JobHandler


class Challenges(Cog):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._attempts = ChallengeAttempts(self.tables, services.search_pool)
        self._hands = DuplicateHands(self, self._attempts)

    def job_handlers(self) -> Iterable[JobHandler]:
        services, tables = self.services, self.tables
        poster = Poster(
            tables, services.sender, services.panels, services.direct, services.renderer
        )
        come_due = partial(clock.come_due, tables, services.heartbeat, self._attempts)
        return (
            self._hands.job_handler(),
            JobHandler(values.CHALLENGE_CLOCK, come_due),
            JobHandler(values.CHALLENGE_INVITATION, poster.draw_invitation, width=WIDE),
            JobHandler(values.CHALLENGE_NOTICE, poster.notify, width=WIDE),
        )

    @app_commands.command(
        name="challenge", description=N_("Play the same deals as somebody, each in your own time")
    )
    @app_commands.describe(
        member=N_("Whom to challenge; by default whoever accepts"), game=N_("By default Euchre")
    )
    @app_commands.choices(game=VARIANT_CHOICES)
    @app_commands.guild_only()
    async def challenge_command(
        self,
        interaction: discord.Interaction,
        member: discord.User | None = None,
        game: str = SHORTEST_GAME.key,
    ) -> None:
        reply = Reply.to(interaction)
        await (self._make(reply, game, _guest(member)) if member else self._offer(reply, game))

    @on_click("challenge")
    async def make_at_a_tap(self, reply: Reply, game: str = "") -> None:
        if reply.interaction.guild_id is None:
            raise Refusal(ChallengeRefusal.NEEDS_A_CHANNEL)
        if not game:
            await reply.private(messages.start_post(await challenges_open_to(self.services, reply)))
        elif reply.is_double_tap:
            await reply.acknowledge()
        else:
            await self._offer(reply, game)

    @on_click("challenge-own")
    async def make_anyway(self, reply: Reply, game: str) -> None:
        await (reply.acknowledge() if reply.is_double_tap else self._make(reply, game, None))

    @on_click("challenge instead")
    async def instead_of_lobby(self, reply: Reply, table: int) -> None:
        lobby = (await self.tables.get(table)).table
        await require_this_server(self.services, reply, lobby.guild_id)
        await rights.require_channel_of(reply.interaction, lobby)
        if reply.is_double_tap:
            await reply.acknowledge()
        else:
            id = await invitations.instead_of_lobby(self.tables, reply.person, table)
            await self._begin(reply, id)

    @on_click("challenge-rematch")
    async def rematch(self, reply: Reply, challenge: int) -> None:
        old = await self._to_follow(reply, challenge)
        for side in old.sides:
            is_opponent = side.user_id > 0 and side.user_id != reply.person.id
            if is_opponent and await self.services.sender.has_left(old.guild_id, side.user_id):
                raise Refusal(ChallengeRefusal.OPPONENT_IS_GONE)
        id = await invitations.rematch(self.tables, reply.person, challenge)
        await self._begin(reply, id, in_place=False)

    @on_click("challenge-anew")
    async def make_anew(self, reply: Reply, challenge: int, game: str = "") -> None:
        """From a DM, the new challenge goes to the channel of the old one."""
        if reply.interaction.guild_id is not None:
            await self.make_at_a_tap(reply, game)
            return
        old = await self._to_follow(reply, challenge)
        if not game:
            offered = await challenges_open_to(self.services, reply)
            await reply.private(messages.start_post(offered, after=challenge))
        elif reply.is_double_tap:
            await reply.acknowledge()
        else:
            id = await invitations.anew(self.tables, reply.person, old, VARIANTS[game])
            await self._begin(reply, id)

    @on_click("challenge-accept")
    async def accept(self, reply: Reply, challenge: int) -> None:
        await self._require_in_server(reply, challenge)
        await self._begin(reply, challenge)

    @on_click("challenge-decline")
    async def decline(self, reply: Reply, challenge: int) -> None:
        if (await endings.get(self.database, challenge)).challenger == reply.person.id:
            await self.quit(reply, challenge, False)
        else:
            await invitations.decline(self.tables, challenge, reply.person.id)
            await self.state(reply, challenge)

    @on_click("challenge-open")
    async def open_listed(self, reply: Reply) -> None:
        await self.accept(reply, int(reply.values[0]))

    @on_click("challenge-offer")
    async def show_offer(self, reply: Reply) -> None:
        await self.state(reply, int(reply.values[0]))

    @on_click("challenge-deal")
    async def pick_up(
        self, reply: Reply, challenge: int, deal: int, has_details: bool = False
    ) -> None:
        go_on = self._attempts.go_on(challenge, reply.person.id, deal)
        await self._hands.show(reply, challenge, go_on, Asked(has_details=has_details))

    @on_click("challenge-move")
    async def move(self, reply: Reply, challenge: int, deal: int, prompt: int, move: str) -> None:
        await self._hands.move(reply, challenge, Choice(deal, prompt, move))

    @on_click("challenge-ponder")
    async def ask_to_confirm(
        self, reply: Reply, challenge: int, deal: int, prompt: int, move: str
    ) -> None:
        await self._hands.ask_to_confirm(reply, challenge, Choice(deal, prompt, move))

    @on_click("challenge-quit")
    async def quit(self, reply: Reply, challenge: int, is_sure: bool) -> None:
        only_if_free = not is_sure or reply.is_double_tap
        if await endings.give_up(
            self.tables, challenge, reply.person.id, only_if_free=only_if_free
        ):
            await self.state(reply, challenge)
        else:
            await show(reply, messages.give_up_post(await self._seen(reply, challenge)))

    @on_click("challenge-state")
    async def state(self, reply: Reply, challenge: int) -> None:
        draw = partial(messages.state_post, await self._seen(reply, challenge), reply.person.id)
        await show(reply, await self.drawn_for(reply, draw))

    @on_click("challenge-line")
    async def replay(
        self, reply: Reply, challenge: int, deal: int, side: bool, page: int = 0
    ) -> None:
        shown = await self._seen(reply, challenge)
        if shown.challenge.status is not Status.DECIDED or not 1 <= deal <= DEALS:
            raise Refusal(ChallengeRefusal.UNDECIDED)
        player = shown.challenge.sides[side].user_id
        plays = await overview.plays_of(self.database, shown.challenge, player)
        line = line_of(plays[deal - 1]) if deal <= len(plays) else None
        draw = partial(line_post, shown, deal, int(side), line, page)
        await show(reply, await self.drawn_for(reply, draw))

    @on_click("challenge-review")
    async def review(self, reply: Reply, challenge: int) -> None:
        await reply.think()
        shown, user_id = await overview.shown(self.database, challenge), reply.person.id
        if not (plays := await overview.plays_of(self.database, shown.challenge, user_id)):
            raise Refusal(ChallengeRefusal.PLAYERS_ONLY)
        names = solitary_names(shown.names[user_id], plays[0].deal.view(None).seats)
        await show_review(self, reply, title(shown), names, coaching.decisions(plays, SEAT))

    async def _offer(self, reply: Reply, game: str) -> None:
        """Offer a like challenge that the member could accept, or else challenge anybody."""
        offered = await challenges_open_to(self.services, reply)
        where = reply.server.id, game
        like = (each for each in offered if (each.challenge.guild_id, each.challenge.game) == where)
        if found := next(like, None):
            await reply.private(messages.like_challenge_post(found))
        else:
            await self._make(reply, game, None)

    async def _make(self, reply: Reply, game: str, guest: Person | None) -> None:
        await rights.require_room(self.tables, reply)
        place = Place(reply.channel_id, rights.parent_id(reply.interaction))
        id = await invitations.make(
            self.tables, reply.person, reply.server, place, VARIANTS[game], guest
        )
        await self._begin(reply, id)

    async def _begin(self, reply: Reply, id: int, *, in_place: bool = True) -> None:
        """Show a member's hand or, if they are done, where the challenge stands."""
        challenge, person = await endings.get(self.database, id), reply.person
        if challenge.player(person.id) and not challenge.waits_for(person.id):
            await self.state(reply, id)
        else:
            await self._hands.show(reply, id, self._attempts.begin(id, person), in_place=in_place)

    async def _seen(self, reply: Reply, id: int) -> Shown:
        shown = await overview.shown(self.database, id)
        if not await may_see_challenge(self.services, reply, shown.challenge):
            raise Refusal(TableRefusal.OUT_OF_SIGHT)
        return shown

    async def _to_follow(self, reply: Reply, id: int) -> Challenge:
        """Return a challenge, if the member can have another posted where it was."""
        old = await endings.get(self.database, id)
        await require_this_server(self.services, reply, old.guild_id)
        await rights.require_channel(reply.interaction, old.guild_id, *old.place)
        return old

    async def _require_in_server(self, reply: Reply, id: int) -> None:
        guild_id = (await endings.get(self.database, id)).guild_id
        await require_in_server(self.services, reply, guild_id)


def _guest(user: discord.User | discord.Member) -> Person:
    """Discord gives a member of this server with their permissions in this channel."""
    guest = Person(person_id(user), user.display_name)
    held = user.resolved_permissions if isinstance(user, discord.Member) else None
    if not held or not held.view_channel:
        raise Refusal(ChallengeRefusal.CANNOT_SEE_CHANNEL, name=guest.name)
    return guest
