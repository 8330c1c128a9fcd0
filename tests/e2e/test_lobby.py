"""Opening a table, sitting down at it, and playing again."""

import asyncio

from bot.values.clock import DAY, HOUR, MINUTE
from sandbox import Permission
from tests.e2e.played import set_up
from tests.e2e.sights import cards_of, labels, moves_on, pings, private
from tests.sandbox.browser import chromium

PHONE_HEIGHT = 555


async def partner_of(table, member):
    seated = await table.seated()
    return seated[(seated.index(member) + 2) % 4]


async def test_one_member_gets_their_first_cards_in_two_clicks(club):
    table = await club.lobby(people=[club.ann])
    assert "Hands come by DM" in table.lobby.content
    assert "Rated without computers" in table.lobby.content

    await club.click(club.ann, table.lobby, "Start with computers")

    assert " ".join(await cards_of(table, club.ann)) in table.hand(club.ann).content
    assert "**Unrated:** computers are playing" in table.text


async def test_the_lobby_says_how_long_the_game_should_take(club, monkeypatch):
    monkeypatch.setattr("bot.present.lobby.expected_length", lambda plan: f"{plan.length} days.")
    table = await club.lobby(people=[club.ann], pace="daily")
    assert "8 days." in table.lobby.content


async def test_the_fullest_lobbies_fit_a_phone_with_their_buttons(club):
    for member in club.members:
        member.name += " Featherstonehaugh"
    await set_up(club, ping_role_id=club.sandbox.add_role(club.guild, "Players").id)
    euchre = await club.lobby(people=[club.ann, club.bob], pace="daily", preset="american")
    await club.select(club.ann, euchre.lobby, "computer")
    seven = await club.lobby("minimisere", club.members[:5], players=7, pace="daily")
    await club.click(club.ann, seven.lobby, "Add computer")
    invited = await club.lobby("minimisere", [club.ann], players=7, pace="daily")
    setup = await club.click(club.ann, invited.lobby, "Set up")
    await club.select(club.ann, setup, *club.members[1:], menu="Invite only these members")
    assert "+2" in invited.lobby.content

    async with (
        chromium() as browser,
        browser.open(club.sandbox, club.gus, club.channel, phone=True) as tab,
    ):
        for table in (euchre, seven, invited):
            assert "Join" in labels(table.lobby)
            assert (await tab.message(table.lobby).bounding_box())["height"] <= PHONE_HEIGHT


async def test_what_a_lobby_leaves_out_is_under_its_rules_until_the_game_starts(club):
    table = await club.lobby(people=[club.ann], pace="daily")
    details = "sleep hours", "drawn by lot", "six times a day", "lobby closes"

    rules = await club.click(club.bob, table.lobby, "Rules")
    assert all(words in rules.content and words not in table.lobby.content for words in details)

    await club.click(club.ann, table.lobby, "Start with computers")
    assert "lobby closes" not in (await club.click(club.bob, table.lobby, "Rules")).content


async def test_a_target_is_said_once(club):
    table = await club.lobby(people=[club.ann], target=5)
    assert "Classic · first to 5" in table.lobby.content.splitlines()


async def test_after_the_game_the_lobby_names_each_side_once_and_the_winners_first(club):
    table = await club.table(target=1)
    await table.finish()

    _title, winners, losers = table.lobby.content.splitlines()
    assert winners.startswith("🏆")
    assert losers.endswith("**0**")
    assert [table.lobby.content.count(member.name) for member in club.four] == [1, 1, 1, 1]


async def test_a_race_for_two_seats_seats_two_people_and_deals_once(club):
    table = await club.lobby(people=[club.ann, club.bob], pace="daily")
    lobby = table.lobby.snapshot()
    racers = club.cat, club.cat, club.dan, club.eve

    replies = await asyncio.gather(*(member.click(lobby, "Join") for member in racers))
    await club.settle()

    seated = {player.id for player in (await table.state()).table.players}
    (loser,) = {member for member in racers if member.id not in seated}
    assert len(seated) == 4
    assert "That table is full" in replies[racers.index(loser)].content
    assert table.text.count("Have a good game") == 1
    assert [len(table.hands(m)) for m in club.members if m.id in seated] == [1, 1, 1, 1]


async def test_a_full_lobby_starts_without_its_opener_and_only_once(club):
    table = await club.lobby(people=[club.ann, club.bob, club.cat])
    answer = await club.click(club.bob, table.lobby, "Start with computers")
    assert "only Ann" in answer.content
    await club.click(club.bob, table.lobby, "Add computer")

    lobby = table.lobby.snapshot()
    replies = await asyncio.gather(club.bob.click(lobby, "Start"), club.cat.click(lobby, "Start"))
    await club.settle()

    assert sum("started already" in reply.content for reply in replies) == 1
    assert table.text.count("Have a good game") == 1


async def test_onlookers_change_nothing_in_a_lobby(club):
    table = await club.lobby(people=[club.bob, club.cat])
    before = table.lobby.content
    for button in ("Leave", "Add computer", "Start with computers", "Set up", "Cancel"):
        assert (await club.click(club.eve, table.lobby, button)).ephemeral
    assert table.lobby.content == before


async def test_the_lobby_passes_on_when_its_opener_leaves_and_closes_when_all_have(club):
    table = await club.lobby(people=[club.bob, club.cat])
    await club.click(club.bob, table.lobby, "Leave")
    assert "Set up" in (await club.click(club.cat, table.lobby, "Set up")).content

    await club.click(club.cat, table.lobby, "Leave")

    assert "cancelled" in table.lobby.content
    assert table.lobby.buttons == []


async def test_the_opener_or_a_moderator_can_cancel(club):
    for member in (club.bob, club.ann):
        table = await club.lobby(people=[club.bob])
        await club.click(member, table.lobby, "Cancel")
        assert "cancelled" in table.lobby.content


async def test_a_live_lobby_closes_after_half_an_hour_and_a_slow_one_after_a_week(club):
    live = await club.lobby(people=[club.ann])
    await club.lobby(people=[club.bob], pace="daily")
    old = live.lobby.snapshot()

    await club.skip(30 * MINUTE)
    assert "did not fill in time" in live.lobby.content
    assert "closed" in (await club.click(club.cat, old, "Join")).content

    await club.skip(6 * DAY)
    assert "table 2" in (await club.command(club.cat, "games")).content
    await club.skip(DAY)
    assert "table 2" not in (await club.command(club.cat, "games")).content
    assert not any(message.buttons for message in club.channel.messages)


async def test_only_the_invited_can_join_and_each_is_told_once(club):
    table = await club.lobby(people=[club.ann], invite=club.bob)
    assert "invited members only" in (await club.click(club.cat, table.lobby, "Join")).content
    assert "table 1" not in (await club.command(club.cat, "games")).content

    setup = await club.click(club.ann, table.lobby, "Set up")
    await club.select(club.ann, setup, club.bob, club.cat, menu="Invite only these members")

    for guest in (club.bob, club.cat):
        (invitation,) = pings(club, guest)
        await club.click(guest, invitation, "Accept")
        assert f"**{guest.name}**" in table.lobby.content


async def test_a_sleeper_is_invited_to_a_slow_table_in_the_morning(club):
    await club.command(club.bob, "settings", zone="Auckland")
    await club.lobby(people=[club.ann], invite=club.bob, pace="daily")
    await club.skip(6 * HOUR)
    assert pings(club, club.bob) == []

    await club.skip(HOUR)

    assert len(pings(club, club.bob)) == 1


async def test_partners_can_be_chosen(club):
    for partner in (club.bob, club.cat, club.dan):
        table = await club.lobby()
        await club.select(club.ann, table.lobby, f"Play with {partner.name}")
        assert f"**Ann** & **{partner.name}**" in table.lobby.content
        await club.click(club.ann, table.lobby, "Start")
        assert await partner_of(table, club.ann) is partner


async def test_two_people_can_play_against_each_other_with_computer_partners(club):
    table = await club.lobby(people=[club.ann, club.bob])
    await club.select(club.ann, table.lobby, "Play with Bob")
    await club.select(club.ann, table.lobby, "Play with a computer")
    await club.click(club.ann, table.lobby, "Start with computers")

    ann, bob = (await table.state()).table.players
    assert (ann.seat - bob.seat) % 2 == 1


async def test_partners_that_are_not_chosen_are_drawn(club):
    partners = {await partner_of(await club.table(), club.ann) for _ in range(4)}
    assert len(partners) > 1


async def test_the_opener_sets_up_the_size_the_computers_and_the_stakes(club):
    table = await club.lobby("minimisere", [club.ann])
    setup = await club.click(club.ann, table.lobby, "Set up")

    await club.choose_rules(club.ann, table.lobby, players="7 players")
    await club.select(club.ann, setup, "casual", menu="Rated or casual")
    assert "Casual, unrated" in table.lobby.content
    await club.select(club.ann, setup, "expert", menu="Computers' level")
    await club.click(club.ann, table.lobby, "Add computer")
    assert "computer (expert)" in table.lobby.content
    await club.click(club.ann, table.lobby, "Remove computer")

    assert "6 seats free" in table.lobby.content


async def test_each_table_of_a_channel_has_its_thread_and_a_member_sits_at_both(club):
    one, other = await club.table(), await club.table("anarchy", players=4)
    waiting = other.hand(club.ann).content

    await one.move()

    assert club.channel.threads == [one.room, other.room]
    assert set(one.room.members) >= set(club.four)
    assert other.hand(club.ann).content == waiting
    assert "Anarchy" in (await club.command(club.ann, "hand", other.room)).content
    assert "Euchre" in (await club.command(club.ann, "hand", one.room)).content


async def test_without_threads_tables_share_the_channel_and_name_themselves(club):
    club.sandbox.revoke(club.channel, Permission.CREATE_PUBLIC_THREADS)
    one, _ = await club.table(), await club.table()

    await one.move_until("**Trick 1**")

    assert one.room is club.channel
    assert "table 1" in next(m for m in club.channel.messages if "**Trick 1**" in m.content).content


async def test_a_missing_permission_is_named_and_leaves_no_table(club):
    club.sandbox.revoke(club.channel, Permission.SEND_MESSAGES)

    answer = await club.command(club.bob, "play euchre")

    assert "**Send Messages**" in answer.content
    assert "not at any table" in (await club.command(club.bob, "games")).content


async def test_a_table_needs_neither_embeds_nor_files(club):
    club.sandbox.revoke(club.channel, Permission.EMBED_LINKS | Permission.ATTACH_FILES)
    table = await club.table(people=[club.ann], target=1)
    assert "win!" in (await table.finish()).content


async def test_games_lists_open_seats_and_seats_a_member_from_there(club):
    table = await club.lobby(people=[club.ann], pace="daily")
    games = await club.command(club.bob, "games")
    assert "3 seats free" in games.content

    await club.select(club.bob, games, "Euchre · table 1", menu="Take a seat")

    assert "**Bob**" in table.lobby.content


async def test_games_does_not_list_a_table_in_a_channel_that_the_member_cannot_see(club):
    await club.lobby(people=[club.ann])
    elsewhere = club.sandbox.add_channel(club.guild, "general")
    club.sandbox.revoke(club.channel, Permission.VIEW_CHANNEL, who=club.bob)

    assert "table 1" in (await club.command(club.cat, "games", elsewhere)).content
    assert "table 1" not in (await club.command(club.bob, "games", elsewhere)).content


async def test_a_rematch_alone_is_one_click(club):
    table = await club.table(people=[club.ann], target=1)
    await table.finish()

    await club.click(club.ann, table.hand(club.ann), "Rematch")

    assert "table 2" in club.ann.dms[-1].content
    assert moves_on(club.ann.dms[-1])


async def test_a_rematch_tells_the_others_and_starts_in_the_same_seats_when_all_agree(club):
    table = await club.table(target=1)
    result, seated = await table.finish(), await table.seated()
    assert "Only those who played" in (await club.click(club.eve, result, "Rematch")).content

    await club.click(club.ann, result, "Rematch")
    await club.click(club.ann, result, "Rematch")
    await club.click(club.bob, pings(club, club.bob)[-1], "Accept")
    await club.click(club.cat, table.hand(club.cat), "Rematch")
    await club.click(club.dan, result, "Rematch")

    table.id += 1
    assert await table.seated() == seated
    assert "My hand" in labels(table.panel)
    assert not any("already" in m.content for m in private(club.ann, table.room))


async def test_hostile_names_mention_nobody_and_stay_text(club):
    names = "@everyone", "<@&1> **{name}**", "[x](https://a.b)", "# Ann\\"
    people = [club.sandbox.add_member(name, club.guild) for name in names]
    table = await club.table(people=people, target=1)

    await table.finish()

    said = "\n".join(version.message.content for version in club.sandbox.journal.versions)
    assert "{name}" in said
    for markup in ("@everyone", "<@&1>", "**{name}", "https://a.b", "\n# Ann"):
        assert markup not in said
    assert not any(message.notified for message in table.room.messages)


async def test_a_bot_cannot_be_invited(club):
    answer = await club.command(club.bob, "play euchre", invite=club.sandbox.bot)

    assert "That is a bot" in answer.content
    assert club.channel.messages == []


async def test_somebody_without_a_seat_is_told_to_join_first(club):
    table = await club.lobby(people=[club.ann])
    assert "Press **Join**" in (await club.click(club.bob, table.lobby, "Add computer")).content


async def test_a_choice_of_partner_is_undone_only_by_one_of_the_two(club):
    table = await club.lobby()
    await club.select(club.bob, table.lobby, "Play with Dan")

    for choice in ("Play with Dan", "Play with Bob", "Draw for partners"):
        answer = await club.select(club.cat, table.lobby, choice)
        assert answer.ephemeral
        assert "Bob has chosen a partner" in answer.content
    assert "**Bob** & **Dan**" in table.lobby.content
    assert not (await club.select(club.cat, table.lobby, "Play with Ann")).ephemeral

    await club.select(club.dan, table.lobby, "Play with Cat")
    await club.click(club.ann, table.lobby, "Start")
    assert await partner_of(table, club.cat) is club.dan


async def test_a_choice_of_partner_lapses_when_one_of_the_two_leaves(club):
    table = await club.lobby()
    await club.select(club.bob, table.lobby, "Play with Dan")
    await club.click(club.bob, table.lobby, "Leave")
    await club.click(club.bob, table.lobby, "Join")

    assert not (await club.select(club.cat, table.lobby, "Play with Dan")).ephemeral


async def test_nobody_takes_away_the_computer_that_another_chose_as_partner(club):
    table = await club.lobby(people=[club.ann, club.bob])
    await club.select(club.ann, table.lobby, "Play with a computer")

    await club.select(club.bob, table.lobby, "Play with a computer")
    assert table.lobby.content.count("& 🤖 1 computer") == 2
    await club.click(club.bob, table.lobby, "Remove computer")

    assert "Ann has chosen" in (await club.click(club.bob, table.lobby, "Remove computer")).content
    assert "**Ann** & 🤖 1 computer" in table.lobby.content


async def test_a_game_has_one_length(club):
    answer = await club.command(club.ann, "play anarchy", deals=2, length=8)
    assert "two lengths" in answer.content
    assert club.channel.messages == []

    for pace in ("live", "daily"):
        table = await club.lobby("anarchy", [club.ann], deals=2, pace=pace)
        assert "Standard · up to 2 deals" in table.lobby.content.splitlines()

    await club.choose_rules(club.ann, table.lobby, target="2 deals a player")
    assert "Standard · 8 deals side by side" in table.lobby.content.splitlines()


async def test_a_target_that_does_not_apply_is_not_said(club):
    table = await club.lobby(people=[club.ann], preset="british", pace="daily")
    assert "British · 8 deals side by side" in table.lobby.content.splitlines()


async def test_no_invitation_makes_a_table_that_nobody_can_join(club):
    assert "That is you" in (await club.command(club.ann, "play euchre", invite=club.ann)).content
    assert club.channel.messages == []

    table = await club.lobby(people=[club.ann])
    setup = await club.click(club.ann, table.lobby, "Set up")
    for guest, words in ((club.ann, "That is you"), (club.sandbox.bot, "That is a bot")):
        answer = await club.select(club.ann, setup, guest, menu="Invite only these members")
        assert words in answer.content
    assert "invitation" not in table.lobby.content


async def test_a_rematch_shows_in_the_channel_and_gives_the_thread_its_name(club):
    table = await club.table(people=[club.ann], target=1)
    await club.click(club.ann, await table.finish(), "Rematch")

    shown = club.channel.messages[-1]
    assert "table 2" in table.room.name
    assert "table 2" in shown.content
    assert f"<#{table.room.id}>" in shown.content
    table.id += 1
    await table.finish()
    assert "🏆" in shown.content


async def test_a_latecomer_to_a_rematch_takes_their_seat_from_the_computer(club):
    table = await club.table(target=1)
    result, seated = await table.finish(), await table.seated()
    await club.click(club.ann, result, "Rematch")
    (lobby,) = [message for message in table.room.messages if "Join" in labels(message)]
    await club.click(club.ann, lobby, "Start with computers")
    await club.restart()

    await club.click(club.bob, result, "Rematch")
    await club.click(club.cat, pings(club, club.cat)[-1], "Accept")
    invitation = next(message for message in table.room.messages if "invites" in message.content)
    assert "No seat is vacant" in (await club.click(club.eve, invitation, "Accept")).content
    await club.click(club.dan, invitation, "Accept")

    table.id += 1
    assert await table.seated() == seated
    assert await table.finish()


async def test_a_guest_who_comes_late_takes_a_computers_seat(club):
    for button in ("Start with computers", "Add computer"):
        table = await club.lobby(people=[club.ann], players=2, invite=club.bob)
        await club.click(club.ann, table.lobby, button)

        await club.click(club.bob, pings(club, club.bob)[-1], "Accept")

        state = await table.state()
        assert state.table.player(club.bob.id)
        assert not state.table.computers
