"""What the bot may send, whom it notifies, and what Discord refuses."""

import io

import discord
import pytest
from discord.http import Route

from sandbox import Permission, SandboxFault
from tests.sandbox.toy import Clock, open_club, picture


def row(*components):
    return {"type": 1, "components": list(components)}


def button(custom_id="a", **more):
    return {"type": 2, "style": 1, "label": "Go", "custom_id": custom_id, **more}


def menu(*values, **more):
    options = [{"label": "Pick", "value": value} for value in values]
    return {"type": 3, "custom_id": "menu", "options": options, **more}


async def post(club, body):
    route = Route("POST", "/channels/{channel_id}/messages", channel_id=club.channel.id)
    return await club.bot.http.request(route, json=body)


async def test_a_message_at_every_limit_is_taken(club):
    rows = [row(*(button(f"{r}{b}" * 50, label="x" * 80) for b in range(5))) for r in range(4)]
    rows.append(row(menu(*map(str, range(25)))))
    await post(club, {"content": "x" * 2000, "nonce": "n" * 25, "components": rows})
    [message] = club.channel.messages
    assert (len(message.buttons), len(message.selects[0].options)) == (20, 25)


OVER_THE_LIMIT = [
    ("content", {"content": "x" * 2001}),
    ("nonce", {"nonce": "n" * 26}),
    ("flags", {"flags": 64}),
    ("components", {"components": [row(button(str(n))) for n in range(6)]}),
    ("components", {"components": [row(*(button(str(n)) for n in range(6)))]}),
    ("components", {"components": [row(button(), menu("a"))]}),
    ("custom_id", {"components": [row(button()), row(button(disabled=True))]}),
    ("custom_id", {"components": [row(button("x" * 101))]}),
    ("custom_id", {"components": [row(button(style=5, url="https://discord.com"))]}),
    ("label", {"components": [row(button(label="x" * 81))]}),
    ("emoji", {"components": [row(button(emoji={"name": "🂡"}))]}),
    ("options", {"components": [row(menu(*map(str, range(26))))]}),
    ("options", {"components": [row(menu("a", "a"))]}),
    ("options", {"components": [row(menu("a", max_values=2))]}),
    ("embeds", {"embeds": [{"description": "x" * 3001}] * 2}),
    ("allowed_mentions", {"allowed_mentions": {"parse": ["users"], "users": [1]}}),
]


async def test_a_message_over_any_limit_is_refused(club):
    for field, body in OVER_THE_LIMIT:
        with pytest.raises(discord.HTTPException, match=rf"(?s)50035.*In {field}"):
            await post(club, {"content": "Hello", **body})
    with pytest.raises(discord.HTTPException, match="50006"):
        await club.room.send("  ")
    assert club.channel.messages == []


async def test_components_v2_and_unknown_routes_fail_loudly(club):
    with pytest.raises(discord.HTTPException, match=r"not modelled.*Components V2"):
        await post(club, {"flags": 32768, "components": []})
    with pytest.raises(discord.HTTPException, match="not modelled"):
        await club.room.invites()
    with pytest.raises(SandboxFault, match=r"GET /channels/\d+/invites"):
        await club.sandbox.until(lambda: False)


async def test_who_is_notified(club):
    ann, bob, room = club.ann, club.bob, club.room
    pickers = club.sandbox.add_role(club.guild, "Pickers", mentionable=True)
    club.sandbox.set_role(bob, pickers)
    both = f"{ann.mention} {bob.mention}"
    await room.send(both)
    await room.send(both, allowed_mentions=discord.AllowedMentions(users=[discord.Object(ann.id)]))
    await room.send(both, allowed_mentions=discord.AllowedMentions.none())
    await room.send(both, silent=True)
    await (await room.send("Nobody")).edit(content=both)
    await room.send("@everyone")
    await room.send(f"<@&{pickers.id}>")
    club.sandbox.revoke(club.channel, Permission.VIEW_CHANNEL, bob)
    await room.send(both)
    notified = [sorted(user.name for user in m.notified) for m in club.channel.messages]
    assert notified == [["Ann", "Bob"], ["Ann"], [], [], [], [], ["Bob"], ["Ann"]]


async def test_dms_notify_unless_closed_or_no_guild_is_shared(club):
    dm = await club.bot.create_dm(discord.Object(club.bob.id))
    await dm.send("Hello")
    club.bob.dms_open = False
    with pytest.raises(discord.Forbidden, match="50007"):
        await dm.send("Closed")
    club.sandbox.leave(club.guild, club.bob)
    with pytest.raises(discord.Forbidden, match="50278"):
        await dm.send("Gone")
    with pytest.raises(discord.NotFound, match="10007"):
        await club.room.guild.fetch_member(club.bob.id)
    assert [(m.content, m.notified) for m in club.bob.dms] == [("Hello", {club.bob})]


async def test_a_nonce_is_remembered_for_a_few_minutes(club):
    first = await club.room.send("Once", nonce="n")
    assert (await club.room.send("Twice", nonce="n")).id == first.id
    club.clock.skip(600)
    later = await club.room.send("Later", nonce="n")
    assert [message.content for message in club.channel.messages] == ["Once", "Later"]
    assert later.created_at.timestamp() == club.clock.now()


async def test_attachments_stay_only_while_an_edit_lists_them(club):
    file = discord.File(io.BytesIO(picture()), "green.png", description="Green")
    sent = await club.room.send("Look", file=file)
    assert await sent.attachments[0].read() == picture()
    await sent.edit(content="Still there")
    [message] = club.channel.messages
    assert [file.description for file in message.attachments] == ["Green"]
    await sent.edit(attachments=[discord.File(io.BytesIO(b"text"), "note.txt")])
    assert [file.filename for file in message.attachments] == ["note.txt"]


async def test_old_messages_take_only_a_few_edits(club):
    club.sandbox.old_edit_cap = 1
    sent = await club.room.send("New")
    await sent.edit(content="Young")
    club.clock.skip(3601)
    await sent.edit(content="Old")
    with pytest.raises(discord.HTTPException, match="30046"):
        await sent.edit(content="Refused")
    assert club.channel.messages[0].content == "Old"


@pytest.mark.parametrize(
    ("permission", "code"),
    [("VIEW_CHANNEL", 50001), ("SEND_MESSAGES", 50013), ("ATTACH_FILES", 50013)],
)
async def test_a_revoked_permission_is_told_and_enforced(club, permission, code):
    club.sandbox.revoke(club.guild, Permission[permission])
    waiting, interaction = await club.manual()
    await interaction.response.send_message("Answers need no permission.")
    await waiting
    assert not getattr(interaction.app_permissions, permission.lower())
    assert not getattr(club.room.permissions_for(club.room.guild.me), permission.lower())
    assert interaction.permissions.manage_guild
    with pytest.raises(discord.Forbidden, match=str(code)):
        await club.room.send(file=discord.File(io.BytesIO(b"a"), "a.txt"))
    club.sandbox.grant(club.guild, Permission[permission])
    await club.room.send(file=discord.File(io.BytesIO(b"a"), "a.txt"))


async def test_the_bot_gives_only_roles_below_its_own(club):
    low = club.sandbox.add_role(club.guild, "Low")
    high = club.sandbox.add_role(club.guild, "High", above_bot=True)
    bob = await club.room.guild.fetch_member(club.bob.id)
    with pytest.raises(discord.Forbidden):
        await bob.add_roles(discord.Object(low.id))
    club.sandbox.grant(club.guild, Permission.MANAGE_ROLES)
    with pytest.raises(discord.Forbidden):
        await bob.add_roles(discord.Object(low.id), discord.Object(high.id))
    assert club.guild.members[club.bob] == {low}


async def test_history_hides_what_members_wrote(club):
    club.ann.say(club.channel, "Just between us")
    await club.room.send("Mine")
    assert [message.content async for message in club.room.history()] == ["Mine", ""]


async def test_deleted_things_are_unknown(club):
    room = club.room
    sent = await room.send("Doomed")
    club.sandbox.delete_message(club.channel.messages[0])
    with pytest.raises(discord.NotFound, match="10008"):
        await sent.edit(content="Gone")
    club.sandbox.delete_channel(club.channel)
    await club.bot.wait_for("guild_channel_delete", timeout=5)
    with pytest.raises(discord.NotFound, match="10003"):
        await room.send("Gone")
    assert [request.code for request in club.sandbox.journal.errors] == [10008, 10003]


async def test_a_long_run_can_forget():
    async with open_club(Clock(), keep_journal=False, keep_messages=2) as club:
        for _ in range(3):
            await club.ann.command(club.channel, "counter")
            club.clock.skip(1000)
        assert (len(club.channel.messages), len(club.sandbox.interactions)) == (2, 1)
        assert club.sandbox.journal.requests == club.sandbox.journal.versions == []


async def test_a_reply_needs_the_history(club):
    sent = await club.room.send("Hello")
    club.sandbox.revoke(club.channel, Permission.READ_MESSAGE_HISTORY)
    with pytest.raises(discord.Forbidden, match="160002"):
        await sent.reply("Refused")


async def test_files_are_limited_together_as_well_as_singly(club):
    files = [discord.File(io.BytesIO(bytes(9 * 1024 * 1024)), f"{n}.bin") for n in range(3)]
    with pytest.raises(discord.HTTPException, match="40005"):
        await club.room.send(files=files)


async def test_an_embed_takes_only_a_web_address_or_an_attachment_for_a_picture(club):
    with pytest.raises(discord.HTTPException, match="Bad URL"):
        await club.room.send(embed=discord.Embed().set_image(url="table.png"))


async def test_a_channel_holds_250_pins(club):
    club.sandbox.grant(club.channel, Permission.PIN_MESSAGES)
    for _ in range(249):
        club.bob.say(club.channel, "Pinned").pinned = True
    await (await club.room.send("Last")).pin()
    with pytest.raises(discord.HTTPException, match="30003"):
        await (await club.room.send("One too many")).pin()
