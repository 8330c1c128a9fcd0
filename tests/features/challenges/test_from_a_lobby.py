"""“Challenge instead”, which a lobby offers when it does not fill."""

import pytest

from bot.values.clock import DAY, MINUTE
from sandbox import Permission
from tests.e2e.sights import labels, pings
from tests.e2e.test_out_of_reach import heard
from tests.e2e.test_ways import CHALLENGE, COMPUTERS, offer_after, offers, table_of
from tests.features.challenges.duel import Duel


@pytest.mark.both_databases
async def test_somebody_alone_challenges_anybody_and_their_lobby_closes_quietly(club):
    table = await club.lobby(people=[club.ann])
    offer = await offer_after(club, 5 * MINUTE, club.ann)

    duel = Duel(club, await club.click(club.ann, offer, CHALLENGE))

    assert duel.hand.ephemeral
    assert "**Ann** challenges anybody" in duel.invitation.content
    assert (labels(table.lobby), "cancelled" in table.lobby.content) == ([], True)
    assert not any("still needs" in message.content for message in club.channel.messages)
    assert Duel(club, await club.click(club.ann, offer, CHALLENGE)).id == duel.id
    await club.skip(DAY)
    assert pings(club, club.ann) == [offer]
    await duel.play(club.ann, await club.click(club.ann, offer, CHALLENGE))
    await duel.play(club.bob, await duel.accept(club.bob))
    assert duel.result


async def test_one_of_two_challenges_the_other_and_both_keep_their_seats(club):
    await club.lobby("squint", [club.ann, club.bob], pace="daily")
    offer = await offer_after(club, DAY, club.bob)

    duel = Duel(club, await club.click(club.bob, offer, CHALLENGE))

    assert duel.invitation.notified == {club.ann}
    assert "Squint" in duel.invitation.content
    table = await table_of(club, 1)
    assert (table.is_open, len(table.players)) == (True, 2)
    accepted = await club.click(club.ann, offers(club, club.ann)[0], CHALLENGE)
    assert Duel(club, accepted).id == duel.id
    assert (await duel.state()).accepted_at


async def test_the_guest_of_a_lobby_that_has_closed_is_challenged_from_a_dm(club):
    await club.lobby(people=[club.ann], invite=club.bob)
    notice = await offer_after(club, 30 * MINUTE, club.ann)

    duel = Duel(club, await club.click(club.ann, notice, CHALLENGE))

    assert duel.invitation.notified == {club.bob}


async def test_a_challenge_that_is_refused_leaves_the_lobby_open(club):
    await club.lobby(people=[club.ann], invite=club.bob)
    offer = await offer_after(club, 5 * MINUTE, club.ann)
    await club.command(club.ann, "avoid", member=club.bob)

    assert "You avoid" in (await club.click(club.ann, offer, CHALLENGE)).content
    assert "no seat" in (await club.click(club.cat, offer, CHALLENGE)).content
    assert (await table_of(club, 1)).is_open


async def test_once_the_game_has_started_its_offer_makes_no_challenge(club):
    await club.lobby(people=[club.ann, club.bob])
    offer = await offer_after(club, 5 * MINUTE, club.ann)
    await club.click(club.bob, offer, COMPUTERS)

    assert "started already" in (await club.click(club.ann, offer, CHALLENGE)).content


async def test_no_challenge_is_made_where_it_could_not_be_posted(club):
    await club.lobby(people=[club.ann], pace="daily")
    offer = await offer_after(club, DAY, club.ann)
    club.sandbox.revoke(club.channel, Permission.SEND_MESSAGES)
    await heard(club)

    assert "no longer post" in (await club.click(club.ann, offer, CHALLENGE)).content


async def test_two_of_three_who_choose_a_challenge_meet_in_one(club):
    await club.lobby(people=[club.ann, club.bob, club.cat])
    offer = await offer_after(club, 5 * MINUTE, club.ann)
    duel = Duel(club, await club.click(club.bob, offer, CHALLENGE))

    for member in (club.cat, club.cat, club.bob):
        assert Duel(club, await club.click(member, offer, CHALLENGE)).id == duel.id
    assert "Bob against Cat" in duel.invitation.content


async def test_only_a_waiting_challenge_that_suits_is_accepted(club):
    elsewhere = club.sandbox.add_channel(club.guild, "staff")
    await club.command(club.bob, "challenge", elsewhere)
    await Duel.made(club, club.cat, game="Squint")
    await Duel.made(club, club.dan)
    await club.command(club.dan, "avoid", member=club.ann)
    waiting = await Duel.made(club, club.eve)
    await club.lobby(people=[club.ann])
    offer = await offer_after(club, 5 * MINUTE, club.ann)

    assert Duel(club, await club.click(club.ann, offer, CHALLENGE)).id == waiting.id
    assert "Eve against Ann" in waiting.invitation.content
