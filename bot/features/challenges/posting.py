"""What a challenge sends unasked: its invitation, its result, and notices to its players."""

import logging
from dataclasses import replace
from functools import partial

from bot.delivery.direct import DirectMessages
from bot.delivery.panels import Panels
from bot.delivery.renderer import Renderer
from bot.delivery.sender import Declined, Sender, nonce_of
from bot.delivery.server_outbox import Announcement, Context
from bot.delivery.slots import Party, party
from bot.features.challenges import endings, invitations, overview, sql
from bot.features.challenges.messages import invitation_post, mention_post, notice_post
from bot.features.challenges.result_messages import result_post
from bot.features.challenges.values import (
    Challenge,
    ChallengeDecided,
    PlayerUnreached,
    Status,
)
from bot.store import server_outbox
from bot.store.panels import PanelKey
from bot.tables import rest
from bot.tables.service import Tables
from bot.values.jobs import Job
from bot.values.member import Member

log = logging.getLogger(__name__)


async def announce(
    context: Context, news: ChallengeDecided | PlayerUnreached
) -> Announcement | None:
    shown = await overview.shown(context.source, news.challenge_id)
    challenge = shown.challenge
    channels = [challenge.place.channel_id]
    if isinstance(news, ChallengeDecided):
        return Announcement(channels, [result_post(shown)], can_wait=False)
    user_id = challenge.sides[news.side].user_id
    if user_id < 0 or (challenge.is_open and not challenge.waits_for(user_id)):
        return None
    return Announcement(channels, [mention_post(shown, user_id)], can_wait=False)


class Poster:
    def __init__(
        self,
        tables: Tables,
        sender: Sender,
        panels: Panels,
        direct: DirectMessages,
        renderer: Renderer,
    ) -> None:
        self._tables = tables
        self._database = tables.database
        self._sender = sender
        self._panels = panels
        self._direct = direct
        self._renderer = renderer

    async def draw_invitation(self, job: Job) -> float | None:
        """Post an invitation or keep it true. It is posted afresh when its guest can be pinged."""
        if (challenge := await sql.get(self._database, job.subject)) is None:
            return None
        party.set(Party(challenge.guild_id, 0))
        guest, wait_until = await self._guest_to_ping(challenge), None
        if guest:
            wait_until = self._resting_until(await self._tables.member(guest))
        try:
            await self._draw(challenge, None if wait_until else guest)
        except Declined as error:
            log.info("The invitation of challenge %d cannot be drawn (%s).", challenge.id, error)
        if challenge.is_ping_owed and not wait_until:
            async with self._database.transaction() as tx:
                challenge = await endings.get(tx, challenge.id, lock=True)
                challenge.is_ping_owed = False
                sql.save(tx, challenge)
        return wait_until

    async def notify(self, job: Job) -> float | None:
        """Tell a player that time is short or the challenge is over: by DM, or else by mention."""
        challenge = await sql.get(self._database, job.subject)
        if not (challenge and (side := challenge.player(job.part)) and side.is_owed_notice):
            return None
        member = await self._tables.member(job.part)
        if wait_until := self._resting_until(member):
            return wait_until
        party.set(Party(challenge.guild_id, 0))
        shown = await overview.shown(self._database, challenge.id)
        post = self._renderer.for_member(member, partial(notice_post, shown, member.id))
        nonce = nonce_of(job.kind, challenge.id, member.id, shown.challenge.status, side.deadline)
        has_left = await self._sender.has_left(challenge.guild_id, member.id)
        is_done = has_left or await self._direct.send_if_wanted(member, post, nonce)
        async with self._database.transaction() as tx:
            challenge = await endings.get(tx, challenge.id, lock=True)
            # If it has ended meanwhile, that is news again.
            if (side := challenge.player(member.id)) and challenge.status is shown.challenge.status:
                side.is_owed_notice = False
                sql.save(tx, challenge)
                if not is_done:
                    news = PlayerUnreached(challenge.id, challenge.sides.index(side))
                    await server_outbox.add(tx, challenge.guild_id, news)
        return None

    async def _guest_to_ping(self, challenge: Challenge) -> int | None:
        guest = challenge.guest if challenge.is_ping_owed else None
        is_kept_out = guest and await invitations.why_not_for(self._database, challenge, guest)
        return None if is_kept_out else guest

    async def _draw(self, challenge: Challenge, pinged: int | None) -> None:
        key = PanelKey("challenge", challenge.guild_id, challenge.id)
        shown = await overview.shown(self._database, challenge.id)
        server = await self._tables.server(challenge.guild_id)
        post = self._renderer.for_server(server, partial(invitation_post, shown))
        location = await self._panels.location(key)
        if shown.challenge.status is Status.OFFERED and (pinged or not location.sent):
            post = replace(post, mentions=(pinged,), is_loud=True) if pinged else post
            await self._panels.post_afresh(key, location, challenge.place.channel_id, post)
        else:
            await self._panels.edit_at_any_age(key, post)

    def _resting_until(self, member: Member) -> float | None:
        return rest.held_until(member.preferences, self._tables.clock.now())
