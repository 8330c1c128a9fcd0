"""Only a server's own moderators reach its data, at every command and every click."""

from bot.features.moderation.messages.audit import MOST_ENTRIES_A_PAGE
from bot.features.moderation.messages.moderation import TABLES_A_PAGE
from sandbox import Permission
from tests.e2e.past import everything, next_door, played, run


def commands(club, table, done):
    """Each moderators' command, with options that would work for a moderator of this server."""
    return {
        "setup show": {},
        "setup channel": {"purpose": "Tables"},
        "setup role": {"purpose": "Champion"},
        "setup defaults": {"pace": "daily"},
        "setup rated": {"game": "Euchre", "rules": "british"},
        "setup rules": {"game": "Euchre", "name": "Ours", "rules": "bottoms"},
        "setup seasons": {"games": 2},
        "season name": {"name": "Ours"},
        "season extend": {"until": "1 May"},
        "season end": {},
        "moderate tables": {},
        "moderate log": {},
        "moderate export": {},
        "moderate pause": {"table": table.id},
        "moderate resume": {"table": table.id},
        "moderate replace": {"table": table.id, "player": club.bob},
        "moderate bar": {"member": club.cat},
        "moderate unbar": {"member": club.cat},
        "moderate void": {"table": done.id},
        "moderate restore": {"table": done.id},
        "moderate end": {"table": table.id},
    }


async def buttons(club, member):
    """Return each moderators' button, on a message that this member was given."""
    for _ in range(TABLES_A_PAGE + 1):
        await club.lobby(people=[club.gus])
    for number in range(MOST_ENTRIES_A_PAGE + 1):
        await run(club, member, "season name", name=f"Name {number}")
    labels = {"moderate tables": "Older", "moderate log": "Older", "season end": "End the season"}
    return [(await club.command(member, name), label) for name, label in labels.items()]


async def test_a_member_without_rights_changes_and_sees_nothing_until_given_the_role(club):
    done, table = await played(club), await club.table()
    role = club.sandbox.add_role(club.guild, "Referee")
    await club.command(club.ann, "setup role", purpose="Moderators", role=role)
    tried = commands(club, table, done)
    roots = ("setup", "season", "moderate")
    assert tried.keys() == {name for name in club.sandbox.commands if name.split()[0] in roots}
    before = await everything(club.database)

    for name, options in tried.items():
        assert "for moderators" in (await run(club, club.eve, name, **options)).content
        if "table" in options:
            assert await club.eve.autocomplete(club.channel, name, "table") == {}
    assert await everything(club.database) == before

    club.sandbox.set_role(club.eve, role)
    for name, options in tried.items():
        assert "for moderators" not in (await run(club, club.eve, name, **options)).content
    assert not (await table.state()).table.is_open
    own_role = await club.command(club.eve, "setup role", purpose="Moderators")
    assert "Only a member with **Manage Server**" in own_role.content


async def test_rights_are_checked_again_at_the_click(club):
    clickable = await buttons(club, club.ann)
    club.sandbox.revoke(club.guild, Permission.MANAGE_GUILD, club.ann)
    # Otherwise the work that so many lobbies put off for a moment may fall between the two looks.
    await club.skip(60)
    before = await everything(club.database)

    for message, label in clickable:
        assert "for moderators" in (await club.click(club.ann, message, label)).content

    assert await everything(club.database) == before


async def test_no_command_or_button_reaches_another_server(club):
    done, table = await played(club), await club.table()
    await run(club, club.ann, "season name", name="Secret season")
    await run(club, club.ann, "moderate bar", member=club.fay, reason="secret reason")
    await run(club, club.bob, "avoid", member=club.gus)
    other = await next_door(club)
    for member in club.members:
        club.sandbox.join(other.guild, member)

    async def ours():
        dump = await everything(club.database)
        return {name: [r for r in rows if str(club.guild.id) in r] for name, rows in dump.items()}

    before, answers = await ours(), []
    for name, options in [
        *commands(club, table, done).items(),
        ("moderate void", {"member": club.bob, "closed_seasons": True}),
        ("moderate unbar", {"member": club.fay}),
        ("moderate unbar", {}),
        ("moderate log", {"member": club.fay}),
        ("report", {"table": table.id, "reason": "nosy"}),
    ]:
        answers.append(answer := await run(other, other.ann, name, **options))
        if "table" in options:
            assert "This server has no" in answer.content
            assert await other.ann.autocomplete(other.channel, name, "table") == {}
    answers.append(await other.command(club.bob, "avoid"))
    seasons = await other.ann.autocomplete(other.channel, "moderate export", "season")
    assert await club.bob.autocomplete(other.channel, "report", "table") == {}
    for message, label in await buttons(other, other.ann):
        answers.append(await other.click(other.ann, message, label))

    assert await ours() == before
    assert "for moderators" in (await other.command(club.ann, "setup show")).content
    files = [file.data.decode() for answer in answers for file in answer.attachments]
    seen = "".join([*(answer.content for answer in answers), *files, *seasons]).lower()
    for secret in ("secret", "table 2]", club.dan.id, club.fay.id, club.gus.id):
        assert str(secret) not in seen
