"""Starting games and seeing boards from the bot's DM, for one of the member's servers."""

import math

import pytest

from bot.cogs import play_options
from bot.demo.autoplay import play_until
from bot.demo.daily import attempt
from bot.demo.script import Scripted, prompt_of
from bot.features.standings.sql import ladders
from bot.present.post import action, for_server
from bot.tables import overview
from bot.values.clock import DAY
from engine.games import GAMES
from tests.e2e.played import play
from tests.e2e.sights import labels
from tests.features.daily.test_daily import workers  # noqa: F401

NONE_KNOWN = "I know of none that we share"
HAS_LEFT = "you or I have left"


@pytest.fixture
def dm(club):
    async def command(name, **options):
        return await club.command(club.bob, name, club.bob.dm, **options)

    return command


@pytest.fixture
async def known(club):
    """Bob has played in the club."""
    await play(club, *club.four)


@pytest.fixture
async def second(club, known):
    """Bob is known in a second server too."""
    guild = club.sandbox.add_guild("**Other** club")
    club.sandbox.join(guild, club.bob)
    await club.command(club.bob, "one-more", club.sandbox.add_channel(guild, "chat"))
    return guild


async def tables_of(club):
    return [table for table, _ in await overview.tables_of(club.database, club.bob.id)]


def in_public(club):
    return [v for v in club.sandbox.journal.versions if v.seen_by - {club.bob}]


@pytest.mark.parametrize("name", ["play euchre", "daily", "leaderboard", "profile"])
async def test_without_a_known_server_the_answer_says_what_to_do(dm, name):
    assert NONE_KNOWN in (await dm(name)).content


@pytest.mark.usefixtures("known")
@pytest.mark.parametrize("who", ["member", "bot", "forgotten"])
async def test_a_server_that_was_left_is_not_theirs(club, dm, who):
    if who == "forgotten":
        asked = await club.click(club.bob, await dm("privacy"), "Forget me")
        await club.click(club.bob, asked, "1:privacy-forget")
    else:
        club.sandbox.leave(club.guild, club.bob if who == "member" else club.sandbox.bot)

    assert NONE_KNOWN in (await dm("leaderboard")).content


@pytest.mark.usefixtures("known")
async def test_when_discord_does_not_say_who_is_a_member_nothing_is_shown(club, dm):
    club.sandbox.fail("GET /guilds/{guild_id}/members/{user_id}", 0, status=503, times=math.inf)

    assert "Please try again" in (await dm("leaderboard")).content


@pytest.mark.both_databases
@pytest.mark.usefixtures("known")
async def test_a_game_is_played_in_the_dm_alone_and_counts_for_the_server(club, dm):
    club.guild.nicknames[club.bob] = "Bobby"
    await club.command(club.ann, "setup channel", purpose="Tables")
    await club.command(club.ann, "setup defaults", pace="daily")
    public, dms = len(in_public(club)), len(club.bob.dms)

    hand = await dm("play euchre", target=1)

    assert (len(club.bob.dms), hand.ephemeral) == (dms + 1, False)
    assert "Card club" in hand.content
    assert "discord.com" not in hand.content
    await club.restart()
    await play_until(
        club.sandbox, [Scripted(club.bob)], lambda: "Rematch" in labels(club.bob.dms[-1])
    )
    await club.settle()
    assert prompt_of(await club.click(club.bob, club.bob.dms[-1], "Rematch"))
    await club.skip(DAY + 1)
    await club.skip(DAY + 1)
    assert len(in_public(club)) == public
    assert club.sandbox.journal.errors == []
    assert (await ladders.get(club.database, club.guild.id)).channel_id == club.channel.id
    assert "Bobby" in (await dm("leaderboard", board="Practice against computers")).content


@pytest.mark.usefixtures("known")
async def test_with_hands_by_dm_off_the_game_is_still_played_here(club, dm):
    await club.click(club.bob, await dm("settings"), "1:prefer:dm:0")
    hand = await dm("play euchre")

    for _ in range(3):
        await (await Scripted(club.bob).answer(prompt_of(hand))).finished()
        await club.settle()

    assert hand.ephemeral
    assert prompt_of(await dm("hand"))


@pytest.mark.usefixtures("known")
async def test_with_dms_closed_a_resumed_game_posts_nothing_and_still_runs_out(club, dm):
    club.bob.dms_open = False
    public = len(in_public(club))
    assert prompt_of(await dm("play euchre"))
    (table,) = await tables_of(club)

    for act in ("pause", "resume"):
        await club.command(club.ann, f"moderate {act}", table=table.id)
    for _ in range(3):
        await club.skip(DAY + 1)

    assert await tables_of(club) == []
    assert not [version for version in in_public(club)[public:] if club.cat in version.seen_by]


@pytest.mark.usefixtures("known")
async def test_a_rematch_is_under_the_name_in_the_server_and_needs_the_bot_there(club, dm):
    club.guild.nicknames[club.bob] = "Bobby"
    await dm("play euchre")

    async def rematch():
        await club.click(club.bob, await club.click(club.bob, await dm("hand"), "More"), "Resign")
        await club.click(club.bob, club.last_reply.message, "Yes, resign")
        return next(m for m in reversed(club.bob.dms) if "Rematch" in labels(m))

    await club.click(club.bob, await rematch(), "Rematch")
    assert [table.players[0].name for table in await tables_of(club)] == ["Bobby"]

    over = await rematch()
    club.sandbox.leave(club.guild, club.sandbox.bot)
    assert HAS_LEFT in (await club.click(club.bob, over, "Rematch")).content


@pytest.mark.usefixtures("workers")
async def test_a_challenge_makes_the_server_known_and_its_button_says_where_to_go(club, dm):
    await club.command(club.bob, "challenge")

    assert (await dm("leaderboard", board="Challenges")).content.endswith("In Card club")
    assert "in your server" in (await club.click(club.bob, await dm("help"), "Challenge")).content


async def test_the_rules_lead_to_a_lesson_even_without_a_server(club, dm):
    lesson = await club.click(club.bob, await dm("rules", game="euchre"), "Learn by playing")

    assert "Euchre 1/" in lesson.content


@pytest.mark.usefixtures("known")
async def test_what_needs_a_channel_says_so(club, dm):
    assert "in a server's channel" in (await dm("play euchre", pace="daily")).content
    assert "in a server's channel" in (await dm("play euchre", invite=club.bob)).content
    assert await tables_of(club) == []


@pytest.mark.usefixtures("known", "workers")
async def test_a_bar_holds_and_ends_a_game_in_the_dm(club, dm):
    await dm("play euchre")
    await club.command(club.ann, "moderate bar", member=club.bob)

    assert await tables_of(club) == []
    assert "barred" in (await dm("play euchre")).content
    assert "barred" in (await dm("daily")).content


@pytest.mark.usefixtures("known")
async def test_the_card_starts_one_game_however_often_it_is_tapped(club, dm):
    games = await club.click(club.bob, await dm("help"), "Play")
    assert games.selects == []

    for _ in range(2):
        assert prompt_of(await club.click(club.bob, games, "Anarchy"))

    assert len(await tables_of(club)) == 1


async def test_with_two_servers_play_asks_and_keeps_its_options(club, dm, second):
    asked = await dm("play euchre", computers="basic", players=3, target=7, joker=True)
    assert labels(asked) == ["Card club", "**Other** club"]
    await club.restart()

    assert prompt_of(await club.click(club.bob, asked, "**Other** club"))

    (table,) = await tables_of(club)
    assert (table.guild_id, table.plan.level, table.plan.seats) == (second.id, "basic", 3)
    assert (table.plan.rules["target"], table.plan.rules["joker"]) == (7, True)


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_option_of_play_fits_into_the_choice_of_a_server(game):
    kinds, choices = play_options.parameters(game)
    given = {
        name: choices[name][-1].value if name in choices else kind is bool or kind.max_value
        for name, kind in kinds.items()
        if name not in ("pace", "invite")
    }
    packed = play_options.packed(game, given)

    assert play_options.unpacked(game, packed) == given
    assert len(for_server(2**64, action("play in dm", game.key, packed))) <= 100


async def test_a_board_stays_with_its_server_until_the_member_leaves_that(club, dm, second):
    board = await club.click(club.bob, await dm("leaderboard", game="euchre"), "Card club")
    assert "Ratings · Euchre" in board.content
    await club.restart()

    await club.select(club.bob, board, "Pairs")
    await club.select(club.bob, board, "Ratings")
    assert "**Ann**" in board.content
    assert board.content.endswith("In Card club")

    club.sandbox.leave(club.guild, club.bob)
    assert HAS_LEFT in (await club.select(club.bob, board, "Squint")).content
    assert (await dm("leaderboard")).content.endswith(r"In \*\*Other\*\* club")


async def test_a_profile_leads_to_ones_own_past_games_only(club, dm, second):
    await play(club, club.ann, club.cat, club.dan, club.eve)
    profile = await club.click(club.bob, await dm("profile"), "Card club")
    assert "### Bob" in profile.content

    past = await club.click(club.bob, profile, "Past games")
    game = await club.select(club.bob, past, "1")
    assert (await club.click(club.bob, game, f"1:past records:1:@{club.guild.id}")).attachments

    anns = await club.click(club.bob, await dm("profile", member=club.ann), "Card club")
    past = await club.click(club.bob, anns, "Past games")
    assert "Eve" not in past.content
    assert "only games that you played in" in past.content


@pytest.mark.usefixtures("known", "workers")
async def test_the_daily_deal_is_the_servers_and_is_shared_only_there(club, dm):
    board = await attempt(club.sandbox, club.bob, club.bob.dm, min)
    assert "Share" not in labels(board)
    assert "Share" in labels(await club.command(club.bob, "daily"))
    assert "**Bob**" in (await attempt(club.sandbox, club.cat, club.channel, min)).content

    club.sandbox.leave(club.guild, club.bob)
    assert HAS_LEFT in (await club.click(club.bob, board, "Season")).content


@pytest.mark.usefixtures("workers")
async def test_a_daily_hand_makes_the_server_known_and_is_refused_after_leaving(club, dm):
    await club.command(club.bob, "daily")
    hand = await dm("daily")
    assert "Deal 1 of 3" in hand.content

    club.sandbox.leave(club.guild, club.bob)

    assert HAS_LEFT in (await club.click(club.bob, hand, "Why?")).content
