"""Moderators void results, run seasons, read the log and export; players report and avoid."""

import codecs
import csv
import io
import zipfile
from datetime import UTC, datetime

import pytest

from bot.features.moderation.conduct import MOST_REPORTS_A_DAY
from bot.features.moderation.exports import zip_if_over
from bot.features.moderation.messages import spreadsheet
from bot.features.moderation.sql import audit
from bot.features.standings.sql import ladders, results
from bot.present.post import Attachment
from bot.values.errors import StoreError
from bot.values.refusals import Refusal
from tests.e2e.past import everything, played, run


def rows_of(data):
    assert data.startswith(codecs.BOM_UTF8)
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"), newline="")))


async def standings(club, **options):
    answer = await run(club, club.ann, "moderate export", **options)
    return rows_of(answer.attachments[0].data)


@pytest.mark.both_databases
async def test_a_void_result_is_as_if_never_played_until_it_is_restored(club):
    await played(club)
    before = await standings(club)
    second = await played(club)
    after = await standings(club)
    assert before != after

    await club.command(club.ann, "moderate void", table=second.id, reason="signals")

    assert await standings(club) == before
    offered = await club.ann.autocomplete(club.channel, "moderate restore", "table")
    assert list(offered.values()) == [second.id]

    await club.command(club.ann, "moderate restore", table=second.id)

    assert await standings(club) == after


async def test_a_closed_season_changes_only_if_the_moderator_says_so(club):
    first = await played(club)
    await club.click(club.ann, await club.command(club.ann, "season end"), "End the season")
    await played(club)
    frozen = await standings(club, season="1")

    one = await club.command(club.ann, "moderate void", table=first.id)
    every = await run(club, club.ann, "moderate void", member=club.bob)

    assert "closed season" in one.content
    assert "1 result of" in every.content
    assert "left 1 result" in every.content
    assert await standings(club, season="Season 1") == frozen != []

    await run(club, club.ann, "moderate void", member=club.bob, closed_seasons=True)

    assert await standings(club, season="1") == []
    assert "either" in (await club.command(club.ann, "moderate void")).content


async def test_an_act_that_cannot_be_logged_does_not_happen(club, monkeypatch):
    done, table = await played(club), await club.table()

    async def fail(*_):
        raise StoreError("disk full")

    monkeypatch.setattr(audit, "add", fail)
    before = await everything(club.database)
    for name, options in {
        "moderate end": {"table": table.id},
        "moderate pause": {"table": table.id},
        "moderate replace": {"table": table.id, "player": club.bob},
        "moderate bar": {"member": club.bob},
        "moderate void": {"table": done.id},
        "season name": {"name": "Spring"},
        "season extend": {"until": "1 May"},
        "setup defaults": {"pace": "daily"},
        "avoid": {"member": club.bob},
    }.items():
        assert "nothing has changed" in (await run(club, club.ann, name, **options)).content

    assert await everything(club.database) == before


async def test_a_season_is_named_extended_and_ended_once(club):
    named = await run(club, club.ann, "season name", name="**Spring** @everyone")
    await club.command(club.ann, "season extend", until="April 30th")

    assert r"\*\*Spring\*\*" in named.content
    season = await ladders.open_season(club.database, club.guild.id)
    assert season.ends_at == datetime(2027, 5, 1, tzinfo=UTC).timestamp()
    assert "not a date" in (await club.command(club.ann, "season extend", until="soon")).content

    question = await club.command(club.ann, "season end")
    stale = question.snapshot()
    assert len(await ladders.seasons(club.database, club.guild.id)) == 1
    await club.click(club.ann, question, "End the season")

    assert "ended already" in (await club.click(club.ann, stale, "End the season")).content
    assert len(await ladders.seasons(club.database, club.guild.id)) == 2
    log = (await club.command(club.ann, "moderate log")).content
    assert all(text in log for text in ("ended season 1", "2027-04-30", "renamed season 1"))


async def test_the_log_shows_every_entry_once_however_long_the_reasons(club):
    for member in club.members[1:]:
        await run(club, club.ann, "moderate bar", member=member, reason="*" * 300)

    page = await club.command(club.ann, "moderate log")
    text = page.content
    while not page.buttons[1].disabled:
        text += (await club.click(club.ann, page, "Older")).content

    assert [text.count(member.mention) for member in club.members[1:]] == [1] * 6
    assert text.count(r"\*" * 300) == 6
    only = await run(club, club.ann, "moderate log", member=club.cat)
    assert only.content.count("barred") == 1


async def test_exports_keep_ids_and_names_as_text(club):
    names = ['=HYPERLINK("x")', "Zoë, 李", "007", "Dan"]
    for member, name in zip(club.four, names, strict=True):
        member.name = name
    await played(club)

    answer = await club.command(club.ann, "moderate export")

    assert answer.ephemeral
    for file in answer.attachments:
        assert {row["user_id"]: row["name"] for row in rows_of(file.data)} == {
            f"'{club.ann.id}": '\'=HYPERLINK("x")',
            f"'{club.bob.id}": "Zoë, 李",
            f"'{club.cat.id}": "'007",
            f"'{club.dan.id}": "Dan",
        }
    (result,) = await results.after(club.database, club.guild.id, 0, most=9)
    rows = rows_of(answer.attachments[1].data)
    assert tuple(int(row["score"]) for row in rows) == result.scores
    assert {row["ended"] for row in rows} == {"2027-03-01 12:00:00"}


@pytest.mark.parametrize(
    ("value", "cell"),
    [
        *((name, f"'{name}") for name in ("+1", "-x", "@a", " =1", "\tx", "true", "Mar 3")),
        ("a;=1+1", "a;'=1+1"),
        ("Mary", "Mary"),
        (-5, "-5"),
    ],
)
def test_a_cell_is_guarded_only_where_a_spreadsheet_would_misread_it(value, cell):
    assert rows_of(spreadsheet.heading(["a"]) + spreadsheet.body([[value]])) == [{"a": cell}]


async def test_files_too_large_for_discord_are_zipped_or_refused():
    files = (Attachment("results.csv", b"row\n" * 1000),)

    (archive,) = await zip_if_over(files, 1000)

    assert zipfile.ZipFile(io.BytesIO(archive.data)).read("results.csv") == files[0].data
    with pytest.raises(Refusal):
        await zip_if_over(files, 10)


async def test_a_report_reaches_the_moderators_channel_and_the_log_once(club):
    reports = club.sandbox.add_channel(club.guild, "reports")
    await club.command(club.ann, "setup channel", reports, purpose="Reports")
    table = await played(club)
    club.sandbox.fail(lambda request: str(reports.id) in request.params.values(), status=503)

    answer = await club.command(club.bob, "report", table.room, reason="@everyone Cat stalls")
    await club.skip(5)

    assert answer.ephemeral
    (posted,) = reports.messages
    assert "Cat stalls" in posted.content
    assert club.cat.mention in posted.content
    assert not posted.notified
    assert "Cat stalls" in (await club.command(club.ann, "moderate log")).content
    again = await club.command(club.bob, "report", table=table.id, reason="really")
    assert "already" in again.content


async def test_reports_are_rationed(club):
    tables = [await club.lobby(people=[club.cat]) for _ in range(MOST_REPORTS_A_DAY + 1)]

    answers = [await club.command(club.bob, "report", table=t.id, reason="spam") for t in tables]

    assert ["at most" in answer.content for answer in answers] == [False] * 5 + [True]


async def test_members_who_avoid_each_other_are_kept_apart_until_that_is_undone(club):
    lobby = await club.lobby(people=[club.bob])

    listed = await run(club, club.bob, "avoid", member=club.cat)
    refused = await club.click(club.cat, lobby.lobby, "Join")

    assert "cannot sit" in refused.content
    assert "chose to avoid" in (await club.command(club.ann, "moderate log")).content
    assert "That is you" in (await run(club, club.bob, "avoid", member=club.bob)).content

    await club.select(club.bob, listed, "1. Cat")
    await club.click(club.cat, lobby.lobby, "Join")

    assert (await lobby.state()).table.player(club.cat.id)


async def test_all_time_can_be_exported_but_not_named(club):
    await played(club)

    exported = await club.command(club.ann, "moderate export", season="All time")
    named = await club.command(club.ann, "season name", season="All time")

    assert "**Standings and results:** All time" in exported.content
    assert "no season “All time”" in named.content
