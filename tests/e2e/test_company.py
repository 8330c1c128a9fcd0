"""Who may sit with whom, on every path to a seat, and how members are named."""

from bot.store import restrictions
from bot.tables import seats
from bot.values.forgotten import fingerprint
from bot.values.table import Status
from tests.e2e.past import played, run, traces_of
from tests.features.leagues.test_leagues import UNHURRIED, create, manage, tables


async def names_at(table):
    return {player.name for player in (await table.state()).table.present}


async def forget(club, member):
    asked = await club.click(member, await club.command(member, "privacy"), "Forget me")
    await club.click(member, asked, "1:privacy-forget")


async def leave(club, table, member):
    await club.tables.do(table.id, seats.vacate, member.id)
    await club.settle()


async def test_whoever_avoids_somebody_in_their_lobby_leaves_it(club):
    table, other = await club.lobby(), await club.lobby(people=[club.ann, club.cat])

    answer = await run(club, club.ann, "avoid", member=club.bob)

    assert "taken you out of 1 lobby" in answer.content
    assert "Ann" not in table.lobby.content
    assert await names_at(other) == {"Ann", "Cat"}
    await club.click(club.bob, table.lobby, "Start with computers")
    assert await names_at(table) == {"Bob", "Cat", "Dan"}
    assert not any("avoid" in m.content for m in club.sandbox.journal.shown_to(club.bob))


async def test_no_cards_are_dealt_to_two_who_got_into_a_lobby_all_the_same(club):
    table = await club.lobby(people=club.four[:3], pace="daily")
    async with club.database.transaction() as tx:
        restrictions.set_avoided(tx, club.guild.id, club.cat.id, club.bob.id, True)

    await club.click(club.dan, table.lobby, "Join")
    assert (await table.state()).table.status is Status.LOBBY
    await club.click(club.eve, table.lobby, "Join")

    assert (await table.state()).table.status is Status.PLAYING
    assert await names_at(table) == {"Ann", "Bob", "Dan", "Eve"}


async def test_a_rematch_neither_calls_the_avoider_nor_gives_them_away(club):
    done = await played(club)
    await run(club, club.cat, "avoid", member=club.bob)

    assert "whom you avoid" in (await club.click(club.cat, done.result, "Rematch")).content
    await club.click(club.bob, done.result, "Rematch")

    (invitation,) = [m for m in done.room.messages if "invites you" in m.content]
    asked = {m for m in club.four if any("asks for a rematch" in dm.content for dm in m.dms)}
    assert (asked, invitation.notified) == ({club.ann, club.dan}, set())
    assert all(member.mention in invitation.content for member in (club.ann, club.cat, club.dan))
    (lobby,) = [m for m in done.room.messages if "By invitation" in m.content]
    assert "Cat" in lobby.content.partition("By invitation")[2]
    assert (
        "The cards are dealt" in (await club.click(club.bob, lobby, "Start with computers")).content
    )


async def test_an_invitation_does_not_get_round_being_avoided(club):
    await run(club, club.cat, "avoid", member=club.bob)

    assert "You avoid" in (await club.command(club.cat, "play euchre", invite=club.bob)).content
    await club.command(club.bob, "play euchre", invite=club.cat)

    assert not any(message.notified for message in club.channel.messages)


async def test_a_game_under_way_goes_on_but_no_substitute_joins_somebody_they_avoid(club):
    table = await club.table()
    for avoider in (club.cat, club.eve):
        await run(club, avoider, "avoid", member=club.bob)
    for member in (club.bob, club.dan):
        await leave(club, table, member)
    await club.click(club.bob, table.panel, "Take a seat")

    assert "whom you avoid" in (await club.click(club.eve, table.panel, "Take a seat")).content
    assert await names_at(table) == {"Ann", "Bob", "Cat"}


async def test_a_substitute_is_kept_from_somebody_who_may_yet_come_back(club):
    table = await club.table()
    first, second, *_ = await table.seated()
    await run(club, club.eve, "avoid", member=second)
    for member in (first, second):
        await leave(club, table, member)

    assert "whom you avoid" in (await club.click(club.eve, table.panel, "Take a seat")).content


async def test_a_league_too_small_to_keep_two_apart_gets_another_table(club):
    await run(club, club.cat, "avoid", member=club.bob)
    await create(club, club.four, **UNHURRIED)

    await manage(club, "Start now")

    seated = [{player.name for player in table.players} for table in await tables(club)]
    assert [len(names) for names in seated] == [2, 2]
    assert {"Bob", "Cat"} not in seated


async def test_a_fixed_pair_is_parted_once_one_avoids_the_other(club):
    sheet = await create(club, [club.ann, club.dan], partners="fixed", **UNHURRIED)
    entries = {member: await club.click(member, sheet, "Join") for member in (club.bob, club.cat)}
    await club.select(club.bob, entries[club.bob], club.cat)
    await club.select(club.cat, entries[club.cat], club.bob)
    await run(club, club.cat, "avoid", member=club.bob)

    await manage(club, "Start now")

    seated = [{player.name for player in table.players} for table in await tables(club)]
    assert sum(map(len, seated)) == 4
    assert not any({"Bob", "Cat"} <= names for names in seated)


async def test_somebody_forgotten_takes_no_seat_where_they_held_a_hand(club):
    table, mark = await club.table(), fingerprint(club.guild.id, club.bob.id)
    await forget(club, club.bob)

    for also_vacant in (None, club.cat):
        if also_vacant:
            await leave(club, table, also_vacant)
        assert "held a hand" in (await club.click(club.bob, table.panel, "Take a seat")).content
    assert not (await club.command(club.bob, "games")).selects
    assert await traces_of(club.database, club.bob.id) == set()

    await run(club, club.ann, "moderate end", table=table.id)
    assert await traces_of(club.database, mark) == set()


async def test_a_mention_that_does_not_ping_has_the_name_beside_it(club):
    done = await played(club)
    await club.command(club.ann, "setup channel", purpose="Reports")
    await run(club, club.cat, "report", table=done.id, reason="Slow")
    report = club.channel.messages[-1]
    invited = await club.lobby(people=[club.ann], invite=club.bob)
    chosen = await club.lobby(people=[club.ann])
    controls = await club.click(club.ann, chosen.lobby, "Set up")
    await club.select(club.ann, controls, club.bob)
    answers = [
        await run(club, club.cat, "avoid", member=club.bob),
        await run(club, club.ann, "moderate void", member=club.bob),
        await run(club, club.ann, "moderate bar", member=club.bob),
        await run(club, club.ann, "moderate unbar"),
        await run(club, club.ann, "moderate log"),
    ]

    for message in (report, *answers):
        assert f"Bob ({club.bob.mention})" in message.content
    for table in (invited, chosen):
        assert "By invitation: Bob" in table.lobby.content

    await forget(club, club.bob)
    assert await traces_of(club.database, "Bob") == set()


async def test_joining_a_slow_league_asks_for_the_zone_in_the_same_message(club):
    sheet = await create(club, [], pace="daily", partners="fixed", starts="tomorrow 20:00")
    assert "this server's time zone, UTC" in sheet.content

    entry = await club.click(club.cat, sheet, "Join")
    assert "your time zone?" in entry.content
    zones = entry.selects[-1]
    await club.select(club.cat, entry, zones.options[0].value)

    assert "your time zone?" not in entry.content
    assert [menu.placeholder for menu in entry.selects] == ["Choose your partner"]
    assert not any(each.followups for each in club.sandbox.interactions.values())
