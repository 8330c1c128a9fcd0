"""A server's own rules: saving them, and what then plays by them."""

import pytest

from bot.features.moderation.saved_rules import MOST_SAVED
from bot.values.table import Unrated
from engine.games import GAMES
from tests.e2e.sights import offered, ticked

EUCHRE = GAMES["euchre"]
THURSDAY = dict(EUCHRE.rules({"going_under": True, "target": 7}, "american"))


async def save(club, name="Thursday", member=None, **options):
    options = options or {"rules": "american, bottoms, to 7"}
    member = member or club.ann
    return await club.command(member, "setup rules", game="Euchre", name=name, **options)


async def opened(club, **options):
    table = await club.lobby(people=[club.bob], **options)
    return table, (await table.state()).table


async def test_saved_rules_become_the_default_and_other_tables_stay_rated(club):
    await save(club)
    assert (await opened(club))[1].plan.rules == dict(EUCHRE.rules())

    saved = await save(club, "thursday", default=True)

    assert "start from them" in saved.content
    table, state = await opened(club)
    assert state.plan.rules == THURSDAY
    assert "**Thursday**: American · Going under · first to 7" in table.lobby.content
    other, state = await opened(club, preset="british")
    assert (state.plan.rules, state.unrated) == (dict(EUCHRE.rules(preset="british")), None)
    assert "Thursday" not in other.lobby.content
    assert "**Thursday**, the default" in (await club.command(club.ann, "setup show")).content
    assert "**Thursday**, the default" in (await club.command(club.ann, "moderate log")).content


async def test_without_typed_rules_a_form_asks_for_them(club):
    async def form():
        options = {"game": "Euchre", "name": "Our 🃏 *way*", "default": True}
        return (await club.ann.command(club.channel, "setup rules", **options)).modal

    answers = {
        "preset": "American",
        "rules": ["Defend alone", "Going under"],
        "target": "First to 7",
    }
    await club.submit(club.ann, await form(), **answers)

    table, state = await opened(club)
    assert state.plan.rules == THURSDAY
    assert r"Our 🃏 \*way\*" in table.lobby.content
    assert ticked(await form()) == ["Stick the dealer", "Going under"]


async def test_only_a_moderator_saves_rules_also_by_a_form_that_is_still_open(club):
    assert "for moderators" in (await save(club, member=club.bob)).content
    role = club.sandbox.add_role(club.guild, "Stewards")
    club.sandbox.set_role(club.bob, role)
    await club.command(club.ann, "setup role", purpose="Moderators", role=role)
    form = (await club.bob.command(club.channel, "setup rules", game="Euchre", name="Mine")).modal

    await club.command(club.ann, "setup role", purpose="Moderators")

    assert "for moderators" in (await club.submit(club.bob, form)).content


async def test_a_lobby_offers_saved_rules_and_keeps_them_when_they_are_removed(club):
    await save(club)
    table, _ = await opened(club)
    form = await club.form(club.bob, table.lobby)
    assert (
        offered(form, "preset")["Thursday"]["description"] == "American · Target: 7 · Going under"
    )
    await club.submit(club.bob, form, preset="Thursday")

    await save(club, remove=True)

    assert (await table.state()).table.plan.rules == THURSDAY
    assert "no longer on offer" in (await club.submit(club.bob, form, preset="Thursday")).content
    assert "are saved as" in (await save(club, remove=True)).content


async def test_a_preset_can_be_made_the_default_again(club):
    await save(club, rules="bottoms", default=True)

    await club.command(club.ann, "setup defaults", preset="Euchre: British")

    assert (await opened(club))[1].plan.rules == dict(EUCHRE.rules(preset="british"))


async def test_a_default_that_is_not_rated_comes_with_a_warning(club):
    await club.command(club.ann, "setup rated", game="Euchre", rules="british")

    saved = await save(club, rules="american, bottoms, to 7", default=True)

    assert "does not rate these rules" in saved.content
    _, state = await opened(club)
    assert (state.plan.rules, state.unrated) == (THURSDAY, Unrated.RULES)
    await club.command(club.ann, "setup rated", game="Euchre", rules="Thursday")
    assert (await opened(club))[1].unrated is None


async def test_rating_other_rules_than_the_default_comes_with_a_warning(club):
    await save(club, rules="bottoms", default=True)

    rated = await club.command(club.ann, "setup rated", game="Euchre", rules="british")

    assert "rules that are not rated" in rated.content
    assert "rules that are not rated" in (await club.command(club.ann, "setup show")).content


async def test_typed_rules_change_what_is_saved_or_else_the_default(club):
    await club.command(club.ann, "setup defaults", preset="Euchre: American")

    await save(club, rules="bottoms")
    await save(club, rules="to 7", default=True)

    assert (await opened(club))[1].plan.rules == THURSDAY


async def test_leagues_and_the_daily_deal_play_by_them(club):
    await club.restart(workers=1)
    await save(club)
    assert "Thursday" in await club.bob.autocomplete(
        club.channel, "league create", "rules", "thu", game="euchre"
    )
    named = await club.command(club.bob, "league create", game="Euchre", rules="thursday")
    await save(club, default=True)
    unasked = await club.command(club.cat, "league create", game="Euchre", players=3)
    await club.command(club.ann, "daily-setup", on=True)

    assert "**Thursday**: American · Going under" in named.content
    assert "**Thursday**: American · Going under" in unasked.content
    assert "American · Going under" in (await club.command(club.bob, "daily")).content


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("Thursday: 7pm", "none of these signs"),
        ("🃏", "needs a letter"),
        ("American", "already means"),
        ("Bottoms", "already means"),
    ],
)
async def test_a_name_that_could_not_be_typed_among_rules_is_refused(club, name, said):
    assert said in (await save(club, name)).content


async def test_the_most_rules_with_the_longest_names_can_still_be_shown(club):
    every = ", ".join(option.key for option in EUCHRE.options if option.default is False)
    await club.command(club.ann, "setup rated", game="Euchre", rules=every)
    club.ann.locale = "de"
    for number in range(MOST_SAVED):
        await save(club, f"{number}{'*' * 31}", rules=every, default=True)

    assert str(MOST_SAVED) in (await save(club, "One more")).content
    await club.command(club.ann, "setup show")
    assert club.last_reply.message.content.count("\\*" * 31) > MOST_SAVED
