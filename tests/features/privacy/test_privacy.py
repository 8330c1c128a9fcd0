"""Downloading one's data, hiding, being forgotten, and the end of a server's data."""

import asyncio
import json
import re
from pathlib import Path

import pytest

from bot.features.privacy.sql import removals
from bot.features.privacy.values import KEPT_AFTER_REMOVAL
from bot.features.standings.sql import results
from bot.store import servers, sqlite
from bot.tables.lobby import invite
from bot.tables.search_pool import SearchPool
from bot.values.clock import DAY
from bot.values.forgotten import fingerprint
from bot.values.server import Server
from bot.values.table import Status
from sandbox import Permission
from tests.e2e.past import everything, next_door, played, run, traces_of
from tests.e2e.test_talk import say
from tests.features.daily.test_daily import Fickle

NAME = "Zebedee"


@pytest.fixture(autouse=True)
async def workers(club, monkeypatch):
    """The daily deal needs some."""
    monkeypatch.setattr(SearchPool, "run", Fickle().run)
    await club.restart(workers=1)


async def forget(club, member):
    message = await club.command(member, "privacy", member.dm)
    await club.click(member, message, "Forget me")
    await club.click(member, message, "Yes, forget me")
    assert "have forgotten you" in message.content


async def busy_life(club):
    """Let Bob leave every kind of trace, and return his game under way."""
    ann, bob, sandbox = club.ann, club.bob, club.sandbox
    bob.name = NAME
    sandbox.grant(club.guild, Permission.MANAGE_ROLES | Permission.PIN_MESSAGES)
    role = sandbox.add_role(club.guild, "Champion")
    await club.command(ann, "setup role", purpose="Champion", role=role)
    await club.command(ann, "setup seasons", games=1, opponents=1)
    await club.command(ann, "setup channel", purpose="Pinned board")
    done = await played(club, winner=bob, length=4)
    await club.click(ann, await club.command(ann, "season end"), "End the season")
    await club.command(bob, "settings", zone="London")
    await club.command(bob, "holiday", days=2)
    await club.command(bob, "one-more")
    await club.click(bob, await club.command(bob, "league create", game="euchre"), "Join")
    await club.command(ann, "daily-setup", on=True)
    await club.command(bob, "daily")
    await run(club, bob, "avoid", member=club.fay)
    await run(club, club.gus, "avoid", member=bob)
    await club.command(bob, "report", table=done.id, reason="my own words")
    await club.command(club.cat, "report", table=done.id, reason=f"{bob.mention} stalls")
    await club.click(bob, (await club.lobby(people=[bob])).lobby, "Leave")
    await club.lobby(people=[bob, club.eve])
    await club.lobby(people=[club.eve], invite=bob)
    await club.table(people=[bob], pace="daily")
    table = await club.table()
    await club.click(bob, await club.command(bob, "privacy"), "Hide me from boards")
    await club.click(bob, await club.command(bob, "privacy"), "Show me on boards")
    return table


async def removal_noted(club):
    """Wait until the bot has heard all that the gateway has sent, and has dealt with it."""
    await club.command(club.ann, "privacy", club.ann.dm)
    await asyncio.gather(*(t for t in asyncio.all_tasks() if "discord.py: on_" in t.get_name()))
    await club.settle()


async def test_a_member_downloads_their_own_data_and_nobody_elses(club):
    await busy_life(club)

    answer = await club.click(club.bob, await club.command(club.bob, "privacy"), "Download my data")

    assert answer.ephemeral
    text = answer.attachments[0].data.decode()
    data = json.loads(text)
    assert data["user_id"] == str(club.bob.id)
    assert data["settings"]["zone"] == "Europe/London"
    assert data["names"] == [{"guild_id": str(club.guild.id), "name": NAME}]
    assert data["avoiding"][0]["avoided_id"] == str(club.fay.id)
    assert data["results"][0]["games"][0]["game"] == "euchre"
    assert all(data[part] for part in ("standings", "titles", "tables", "daily", "leagues"))
    assert "my own words" in text
    for others in ("stalls", "Cat", club.cat.id, club.gus.id):
        assert str(others) not in text


async def test_a_members_last_rules_are_in_their_download(club):
    await club.lobby(people=[club.bob], target=7)

    answer = await club.click(club.bob, await club.command(club.bob, "privacy"), "Download my data")

    assert json.loads(answer.attachments[0].data)["last_rules"]["euchre"]["target"] == 7


async def test_what_a_member_said_is_in_their_download(club):
    table = await club.table()
    await say(table, club.bob, "Back soon")
    await say(table, club.cat, "Thanks")

    answer = await club.click(club.bob, await club.command(club.bob, "privacy"), "Download my data")

    (said,) = json.loads(answer.attachments[0].data)["phrases"]
    assert (said["table_id"], said["phrase"]) == (table.id, "back_soon")


async def test_what_a_member_said_is_forgotten_with_them(club):
    table = await club.table()
    await say(table, club.cat, "Thanks")
    await say(table, club.bob, "Back soon")

    await forget(club, club.bob)

    stored = str(await everything(club.database))
    assert "back_soon" not in stored
    assert "thanks" in stored


async def test_a_hidden_member_is_on_no_board_and_in_no_export(club):
    club.bob.name = NAME
    await played(club)

    async def public():
        export = await club.command(club.ann, "moderate export")
        board = await club.command(club.ann, "leaderboard")
        return [
            NAME in text for text in (board.content, *(f.data.decode() for f in export.attachments))
        ]

    message = await club.command(club.bob, "privacy")
    await club.click(club.bob, message, "Hide me from boards")
    assert await public() == [False] * 4
    await club.click(club.bob, message, "Show me on boards")
    assert await public() == [True] * 4


async def test_nothing_is_forgotten_without_confirmation(club):
    await played(club)
    before = await everything(club.database)

    message = await club.command(club.bob, "privacy")
    await club.click(club.bob, message, "Forget me")
    await club.click(club.bob, message, "Keep my data")

    assert await everything(club.database) == before


@pytest.mark.both_databases
async def test_a_forgotten_member_is_in_no_column_and_the_others_play_on(club):
    table, bob = await busy_life(club), club.bob
    other = await next_door(club)
    await run(other, other.ann, "moderate bar", member=bob, reason="rude")
    stuck = club.sandbox.fail(
        lambda request: request.params.get("channel_id") == str(table.room.id), status=503, times=99
    )
    await club.command(club.ann, "moderate replace", table=table.id, player=bob)
    assert await traces_of(club.database, bob.id) >= {
        *("audit", "avoidances", "bars", "champions", "entries", "jobs", "members", "names"),
        *("table_mentions", "audit_mentions"),
        *("outbox", "panels", "seats", "standings", "tables", "titles"),
        *("daily_attempts", "daily_plays", "leagues", "league_members", "reserves"),
    }
    export = await club.command(club.ann, "moderate export")
    others_rows = [r for r in export.attachments[1].data.decode().splitlines() if NAME not in r]

    await forget(club, bob)

    assert await traces_of(club.database, NAME, NAME.lower(), "my own words") == set()
    assert await traces_of(club.database, bob.id) == set()
    assert "Champion" not in {role.name for role in club.guild.members[bob]}
    export = await club.command(club.ann, "moderate export")
    assert set(others_rows) < set(export.attachments[1].data.decode().splitlines())
    log = await run(club, club.ann, "moderate log", member=club.cat)
    assert "> … stalls" in log.content

    stuck.times = 0
    await club.skip(10)
    assert NAME not in table.panel.content
    table.people.remove(bob)
    await table.move()
    await club.command(club.ann, "moderate end", table=table.id)
    await club.click(club.cat, table.result, "Rematch")
    await club.command(club.cat, "history")
    await club.skip(8 * DAY)
    assert await traces_of(club.database, bob.id, NAME) == set()


async def test_the_privacy_commands_scan_no_table(club, database_kind, monkeypatch):
    if database_kind != "sqlite":
        pytest.skip("The plans are SQLite's")
    await busy_life(club)
    await run(club, club.ann, "moderate bar", member=club.bob)
    plans, run_batch = {}, sqlite._run

    def explained(connection, writes, queries):
        for sql, args in (*((sql, rows[0]) for sql, rows in writes), *queries):
            plan = connection.execute(f"EXPLAIN QUERY PLAN {sqlite._without_locks(sql)}", args)
            plans[sql] = [step for *_, step in plan]
        return run_batch(connection, writes, queries)

    monkeypatch.setattr(sqlite, "_run", explained)
    await club.click(club.bob, await club.command(club.bob, "privacy"), "Download my data")
    await club.click(club.bob, await club.command(club.bob, "privacy"), "Hide me from boards")
    await forget(club, club.bob)

    # These do not grow: a row for each running process, and only the jobs that are running.
    scan = re.compile(r"SCAN (?!CONSTANT ROW|processes|jobs USING INDEX jobs_held)|AUTOMATIC|ANY\(")
    assert {sql: plan for sql, plan in plans.items() if any(map(scan.search, plan))} == {}
    assert any("DELETE FROM members" in sql for sql in plans)


@pytest.mark.both_databases
async def test_a_member_is_forgotten_where_only_an_unsent_invitation_or_a_report_names_them(club):
    gus, done = club.gus, await played(club)
    await club.command(club.cat, "report", table=done.id, reason=f"{'9' * 19} and -{gus.id}")
    lobby = await club.lobby(people=[club.eve])
    club.sandbox.fail(lambda request: gus.mention in str(request.body), status=503, times=99)
    for guest in (gus, club.fay):
        await club.tables.do(lobby.id, invite, club.eve.id, {guest.id: guest.name})
    assert await traces_of(club.database, gus.id) & {"tables", "outbox"} == {"outbox"}

    await forget(club, gus)

    assert await traces_of(club.database, gus.id) == set()


@pytest.mark.both_databases
async def test_forgetting_a_member_called_will_leaves_other_peoples_words_whole(club):
    will = club.bob
    will.name = "Will"
    done = await played(club)
    await club.command(club.cat, "report", table=done.id, reason="he will leave every game")
    await run(club, club.ann, "moderate bar", member=will, reason="Leaves at will")

    await forget(club, will)

    log = (await club.command(club.ann, "moderate log")).content
    assert "> he will leave every game" in log
    assert "barred a forgotten member.\n> Leaves at will" in log
    assert "Leaves at will" in (await run(club, club.ann, "moderate log", member=will)).content
    await run(club, club.ann, "moderate unbar", member=will)
    assert await traces_of(club.database, fingerprint(club.guild.id, will.id)) == set()


@pytest.mark.both_databases
async def test_a_forgotten_members_name_is_in_no_threads_title(club):
    club.bob.name = NAME
    archived, locked = await played(club), await played(club)
    await club.skip(8 * DAY)
    club.sandbox.archive(locked.room, locked=True)
    replayed = await played(club)
    for member in club.four:
        await club.click(member, replayed.result, "Rematch")
    again = replayed.room.name
    left = await club.table()
    await club.command(club.ann, "moderate replace", table=left.id, player=club.bob)
    club.sandbox.fail("PATCH /channels/{channel_id}", status=503)

    await forget(club, club.bob)
    await club.skip(10)

    for table in (archived, replayed, left):
        assert NAME not in table.room.name
        assert "Cat" in table.room.name
    assert replayed.room.name.split(":")[0] == again.split(":")[0]
    assert (archived.room.archived, left.room.archived) == (True, False)
    assert await traces_of(club.database, "thread title") == set()


async def test_a_thread_that_its_table_has_left_loses_the_name_too(club):
    club.bob.name = NAME
    table = await club.table()
    club.sandbox.revoke(club.channel, Permission.SEND_MESSAGES_IN_THREADS)
    await club.command(club.ann, "moderate end", table=table.id)
    assert (await table.state()).table.thread_id is None

    await forget(club, club.bob)

    assert NAME not in table.lobby.thread.name


async def test_being_forgotten_means_leaving_and_a_private_table_stays_private(club):
    table = await club.table(target=1)
    private = await club.lobby(people=[club.eve], invite=club.bob)

    await forget(club, club.bob)

    assert "👤 left the table" in table.text
    assert "invited members only" in (await club.click(club.fay, private.lobby, "Join")).content
    table.people.remove(club.bob)
    await table.finish()
    assert (await table.state()).table.status is Status.FINISHED
    result = await results.get(club.database, club.guild.id, table.id)
    assert [entry.role for entry in result.entries if entry.user_id < 0] == ["left"]
    assert "👤" not in (await club.command(club.ann, "leaderboard")).content
    assert await traces_of(club.database, club.bob.id) == set()


async def test_being_forgotten_escapes_neither_a_bar_nor_being_avoided(club):
    lobby = await club.lobby(people=[club.gus])
    await run(club, club.gus, "avoid", member=club.bob)
    await run(club, club.ann, "moderate bar", member=club.bob)

    await forget(club, club.bob)
    await forget(club, club.bob)

    assert "barred" in (await club.command(club.bob, "play euchre")).content
    await run(club, club.ann, "moderate unbar", member=club.bob)
    assert "cannot sit" in (await club.click(club.bob, lobby.lobby, "Join")).content
    await club.select(club.gus, await club.command(club.gus, "avoid"), "1.")
    await club.click(club.bob, lobby.lobby, "Join")
    assert (await lobby.state()).table.player(club.bob.id)


@pytest.mark.parametrize("damage", ["deals SET record = '{'", "tables SET state = state || '}'"])
async def test_a_damaged_table_does_not_keep_a_member_from_being_forgotten(club, caplog, damage):
    club.bob.name = NAME
    await club.table()
    async with club.database.transaction() as tx:
        tx.write(f"UPDATE {damage}")

    await forget(club, club.bob)

    caplog.clear()
    assert await traces_of(club.database, club.bob.id, NAME) == set()


@pytest.mark.both_databases
async def test_a_server_that_removed_the_bot_leaves_nothing_after_the_stated_time(club):
    await busy_life(club)
    other = await next_door(club)
    await played(other)
    ids = club.guild.id, *club.guild.channels, *club.guild.threads

    club.sandbox.leave(club.guild, club.sandbox.bot)
    await removal_noted(other)
    await club.skip(KEPT_AFTER_REMOVAL - 60)
    assert await traces_of(club.database, *ids) >= {"servers", "tables", "results", "audit"}
    await club.skip(60)
    # On PostgreSQL the deletion may lose a deadlock to the server's other jobs, and try again.
    await club.skip(10)

    assert await traces_of(club.database, *ids, NAME, "my own words") == set()
    dump = await everything(club.database)
    assert len(dump["tables"]) == len(dump["results"]) == 1
    assert len(dump["seats"]) == len(dump["entries"]) == 4
    assert dump["outbox"] == []
    assert not any(str(club.bob.dm.id) in row for row in dump["panels"])


async def test_a_lobbys_offer_goes_with_its_server(club):
    await club.lobby(people=[club.ann])
    await club.skip(5 * 60)
    other = await next_door(club)

    club.sandbox.leave(club.guild, club.sandbox.bot)
    await removal_noted(other)
    await club.skip(KEPT_AFTER_REMOVAL)

    assert not any("offer" in row for row in (await everything(club.database))["panels"])


async def test_a_removal_while_the_bot_was_down_is_noticed_and_a_return_cancels_it(club):
    await played(club)
    other = await next_door(club)
    await played(other)
    await club.stop()
    for guild in (club.guild, other.guild):
        club.sandbox.leave(guild, club.sandbox.bot)
    third = club.sandbox.add_guild("Third")
    club.sandbox.join(third, club.ann)
    await club.start()
    await removal_noted(club)
    assert await removals.servers_to_purge(club.database) == {club.guild.id, other.guild.id}

    club.sandbox.join(club.guild, club.sandbox.bot)
    await removal_noted(club)
    assert await removals.servers_to_purge(club.database) == {other.guild.id}
    await club.skip(KEPT_AFTER_REMOVAL)

    assert await removals.stored_servers(club.database) == {club.guild.id}


async def test_discord_is_asked_before_anything_is_deleted(club):
    await played(club)
    club.sandbox.announce("GUILD_DELETE", {"id": str(club.guild.id)}, club.guild)
    await removal_noted(club)
    assert await removals.servers_to_purge(club.database) == {club.guild.id}

    await club.skip(KEPT_AFTER_REMOVAL)

    assert await removals.stored_servers(club.database) == {club.guild.id}


async def test_an_unavailable_server_or_another_shards_is_not_taken_for_removed(club):
    await played(club)
    outage = {"id": str(club.guild.id), "unavailable": True}
    club.sandbox.announce("GUILD_DELETE", outage, club.guild)
    own_shard = (club.guild.id >> 22) % 2
    mine, theirs = ((2 + shard) << 22 for shard in (own_shard, 1 - own_shard))
    async with club.database.transaction() as tx:
        for guild_id in (mine, theirs):
            await servers.upsert(tx, Server(guild_id))
    await removal_noted(club)

    club.bot.shard_id, club.bot.shard_count = own_shard, 2
    club.bot.dispatch("ready")
    await removal_noted(club)

    assert await removals.servers_to_purge(club.database) == {mine}


async def test_the_bot_and_the_statement_name_the_same_time(club):
    days = f"{KEPT_AFTER_REMOVAL // DAY} days"

    assert days in (await club.command(club.bob, "privacy")).content
    assert days in (Path(__file__).parents[3] / "docs" / "privacy.md").read_text("utf-8")
