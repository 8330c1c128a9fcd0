"""The page in Chromium, against the toy bot."""

import io

import discord
import pytest
import pytest_asyncio
from discord import ui
from playwright.async_api import expect

from tests.sandbox.browser import chromium
from tests.sandbox.toy import Clock, Places, Spanish, open_club, picture

pytestmark = pytest.mark.asyncio(loop_scope="module")


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def browser():
    async with chromium() as browser:
        yield browser


@pytest_asyncio.fixture(loop_scope="module")
async def club():
    clock = Clock()
    async with open_club(clock, skip_time=clock.skip, welcome="Try </counter:1>.") as club:
        yield club


@pytest_asyncio.fixture(loop_scope="module")
async def tab(browser, club):
    async with browser.open(club.sandbox, club.ann) as tab:
        yield tab


async def test_commands_run_as_people_type_them(club, tab):
    role = club.sandbox.add_role(club.guild, "Fruit fans")
    answers = {
        "/shop order red apple": "1 small red apple",
        "/Shop  order count: 3 fruit:a:b size:LARGE wrapped:yes friend:@bob": (
            f"3 large a:b wrapped for {club.bob.mention}"
        ),
        "/shop order fruit:fig size:l": "1 large fig",
        "/admin channel:#market role:fruit fans": f"market {role.name}",
        "Just chatting": "Just chatting",
    }
    for line in answers:
        await tab.send(line)
    assert [message.content for message in club.channel.messages] == list(answers.values())
    refusals = {
        "/nothing": "no command /nothing",
        "/shop order": "fruit is required",
        "/shop order fig count:10": "at most 9",
        "/shop order fig count:two": "a whole number",
        "/shop order fig size:huge": "one of: small, large",
        "/shop order fig friend:Zed": "Zed",
        "/counter now": "does not understand “now”",
    }
    for line, reason in refusals.items():
        await tab.send(line)
        await expect(tab.alert).to_contain_text(reason)
        assert (await tab.box.input_value()).startswith(line)
    assert len(club.channel.messages) == len(answers)


async def test_the_picker_leads_through_a_command(club, tab):
    options = tab.page.get_by_role("listbox", name="Suggestions").get_by_role("option")
    await tab.box.fill("/ord")
    await tab.box.press("Tab")
    await tab.box.press_sequentially("ap")
    await expect(options).to_have_text(["Apple", "Apricot"])
    for key in ("ArrowUp", "Enter"):
        await tab.box.press(key)
    for label in ("friend", "@Bob", "wrapped", "True"):
        await options.and_(tab.page.get_by_label(label, exact=True)).click()
    await tab.box.press("Enter")
    await expect(tab.messages).to_contain_text("1 small apricot wrapped for @Bob")
    await tab.page.get_by_role("note").get_by_role("button", name="/counter").click()
    await expect(tab.box).to_have_value("/counter ")
    await tab.switch_to("Bob")
    await tab.box.fill("/")
    await expect(options.locator("b")).to_have_text(["/shop order", "/counter", "/manual"])


@pytest.mark.parametrize("phone", [False, True])
async def test_buttons_menus_modals_and_private_replies(browser, club, phone):
    async with browser.open(club.sandbox, club.ann, phone=phone) as tab:
        await tab.send("/counter")
        await tab.click("Add")
        await expect(tab.message("Count: 1").get_by_role("button", name="Off")).to_be_disabled()
        await tab.select("Fruit", "apple", "banana")
        await tab.select("Friend", "Bob")
        await tab.click("Note")
        await tab.submit({"Your note": "Ripe"})
        await tab.click("Peek")
        texts = ["Count: 1", "Chose apple and banana", "Friend: Bob", "Noted: Ripe", "Only you"]
        await expect(tab.messages).to_contain_text(texts)
        await tab.switch_to("Bob")
        await expect(tab.messages).to_have_count(4)
        await tab.switch_to("Ann")
        await tab.click("Dismiss")
        await expect(tab.messages).to_have_count(4)
        assert len(club.ann.sees(club.channel)) == 4


async def test_a_click_survives_an_edit_between_press_and_release(club, tab):
    message = (await club.ann.command(club.channel, "counter")).message
    async with tab.page.expect_websocket() as opened:
        await tab.page.reload()
    socket = await opened.value
    await tab.log.get_by_role("button", name="Add").hover()
    await tab.page.mouse.down()
    async with socket.expect_event("framereceived", lambda frame: "Count: 1" in frame):
        await club.bob.click(message, "Add")
    await tab.page.mouse.up()
    await expect(tab.messages).to_contain_text("Count: 2")


async def test_an_unanswered_click_or_command_says_so(club, tab):
    club.sandbox.answer_timeout = 0.01
    await club.room.send(view=ui.View().add_item(ui.Button(label="Dead", custom_id="dead")))
    await tab.click("Dead")
    await expect(tab.alert).to_have_text("This interaction failed")
    await tab.send("/manual")
    await expect(tab.alert.last).to_have_text("The application did not respond")
    await club.bot.close()
    await expect(tab.page.get_by_role("status")).to_have_text("Bot is offline.")


async def test_threads_dms_and_what_is_unread_on_a_phone(browser, club):
    async with browser.open(club.sandbox, club.ann, phone=True) as tab:
        thread = await (await club.room.send("Start")).create_thread(name="Stall")
        inside = await thread.send(f"For {club.bob.mention}")
        view = ui.View().add_item(ui.Button(label="Go", url=inside.jump_url))
        dm = await club.bot.create_dm(discord.Object(club.bob.id))
        await dm.send("Psst " + "wide" * 100, view=view)
        await expect(tab.member("Bob").get_by_label("2 unread")).to_be_visible()
        await expect(tab.channel("Stall")).to_have_attribute("data-unread", "")
        await tab.page.get_by_role("link", name="Open thread Stall").click()
        await expect(tab.messages).to_contain_text(["For @Bob"])
        await expect(tab.channel("Stall")).not_to_have_attribute("data-unread", "")
        await tab.go_to_dms()
        await expect(tab.messages).to_have_count(0)
        await tab.switch_to("Bob")
        await tab.page.reload()
        await expect(tab.member("Bob").get_by_label("1 unread")).to_be_visible()
        box = await tab.message("Psst").locator(".text").bounding_box()
        assert box["x"] + box["width"] <= 375
        assert (await tab.log.get_by_role("link", name="Go").bounding_box())["height"] >= 44
        await tab.log.get_by_role("link", name="Go").click()
        await expect(tab.title).to_have_text("Stall")
        await expect(tab.member("Bob").get_by_label("unread")).to_have_count(0)
        club.sandbox.delete_channel(club.sandbox.channels[thread.id])
        await expect(tab.title).to_have_text("market")


async def test_markdown_becomes_elements_and_markup_stays_text(club, tab):
    html = {
        "**a** *b* _c_ __d__ ~~e~~": "<strong>a</strong> <em>b</em> <em>c</em> <u>d</u> <s>e</s>",
        "***a*** 2 * 3 * 4 a_b_c": "<strong><em>a</em></strong> 2 * 3 * 4 a_b_c",
        r"\*a\* \<@1> \_ a\b": r"*a* &lt;@1&gt; _ a\b",
        "`*a*` ``a`b``": "<code>*a*</code> <code>a`b</code>",
        "```py\n# a\n```\nb": "<pre><code># a</code></pre>b",
        "# a\n### b\n#c # d\n-# e": "<h2>a</h2><h4>b</h4>#c # d\n<small>e</small>",
        "> a\n> > b\nc": "<blockquote>a\n&gt; b</blockquote>c",
        ">>> a\nb": "<blockquote>a\nb</blockquote>",
        "- a\n  - b\n- c\nd": "<ul><li>a<ul><li>b</li></ul></li><li>c</li></ul>d",
        "3. a\n3. b": '<ol start="3"><li>a</li><li>b</li></ol>',
        f"<@{club.bob.id}> <#1>": (
            '<span class="mention">@Bob</span> <span class="mention">#unknown</span>'
        ),
        "<b>a</b> &amp; [b](mailto:c)": "&lt;b&gt;a&lt;/b&gt; &amp;amp; [b](mailto:c)",
    }
    for text in html:
        club.bob.say(club.channel, text)
    await expect(tab.messages).to_have_count(len(html))
    drawn = await tab.log.locator(".text").evaluate_all("all => all.map(one => one.innerHTML)")
    assert drawn == list(html.values())
    club.bob.say(club.channel, f"||Hidden|| [**Rules**]({club.sandbox.url}/a_b_c)")
    link = tab.log.get_by_role("link", name="Rules")
    await expect(link).to_have_attribute("href", f"{club.sandbox.url}/a_b_c")
    await expect(tab.log.get_by_text("Hidden")).to_be_hidden()
    await tab.click("Spoiler")
    await expect(tab.log.get_by_text("Hidden")).to_be_visible()


async def test_pictures_show_and_files_download(club, tab):
    files = [
        discord.File(io.BytesIO(picture()), "field.png", description="A green field"),
        discord.File(io.BytesIO(b"a,b"), "prices.csv"),
    ]
    await club.room.send(files=files)
    await expect(tab.log.get_by_alt_text("A green field")).to_have_js_property("naturalWidth", 240)
    async with tab.page.expect_download() as started:
        await tab.log.get_by_role("link", name="prices.csv").click()
    download = await started.value
    assert download.suggested_filename == "prices.csv"
    assert (await download.path()).read_bytes() == b"a,b"


async def test_time_and_a_members_settings(club, tab):
    start = int(club.clock.time)
    await club.room.send(f"Due <t:{start + 7200}:R>, on <t:{start}:D>")
    await expect(tab.messages).to_contain_text("Due in 2 hours, on January 15, 2027")
    await tab.skip("+8 h")
    assert club.clock.time == start + 8 * 3600
    await expect(tab.messages).to_contain_text("Due 6 hours ago")
    await tab.page.get_by_label("Language").select_option("de")
    await expect(tab.messages).to_contain_text("Due vor 6 Stunden, on 15. Januar 2027")
    await tab.page.get_by_role("switch", name="Allow DMs").click()
    await club.sandbox.until(lambda: not club.ann.dms_open)
    assert (club.ann.locale, club.bob.locale, club.bob.dms_open) == ("de", "en-US", True)
    club.sandbox.skip_time = None
    await tab.switch_to("Bob")
    await expect(tab.page.get_by_role("timer")).to_be_hidden()


async def test_a_long_channel_follows_its_end_and_opens_backwards(club, tab):
    for number in range(120):
        club.bob.say(club.channel, f"Line {number}.")
    await expect(tab.message("Line 119.")).to_be_in_viewport()
    await expect(tab.messages).to_have_count(100)
    await tab.page.get_by_role("button", name="Show earlier messages").click()
    await expect(tab.messages).to_have_count(120)
    await expect(tab.messages.first).to_contain_text("Line 0.")


async def test_commands_show_and_run_in_the_members_language(club, tab):
    await club.bot.tree.set_translator(Spanish())
    await club.bot.tree.sync()
    await tab.page.get_by_label("Language").select_option("es-419")
    await tab.box.fill("/tien")
    await expect(tab.page.get_by_role("option", name="/tienda pedir")).to_contain_text("Pide fruta")
    await tab.send("/tienda pedir fruit:fig tamaño:grande")
    await tab.send("/shop order fruit:plum size:large")
    await expect(tab.messages).to_contain_text(["1 large fig", "1 large plum"])


async def test_custom_emoji_and_menus_of_roles_and_channels(club, tab):
    emoji = await club.bot.create_application_emoji(name="pear", image=picture(64, 64))
    club.sandbox.add_role(club.guild, "Fans")
    await club.room.send(f"{emoji} <:gone:1>", view=Places().add_item(ui.Button(emoji=emoji)))
    await expect(tab.log.get_by_role("button", name=":pear:")).to_be_visible()
    await expect(tab.log.get_by_alt_text(":pear:").first).to_have_js_property("naturalWidth", 64)
    await expect(tab.messages).to_contain_text(":gone:")
    await tab.select("Role", "Fans")
    await tab.select("Channel", "market")
    await expect(tab.messages).to_contain_text(["Role: Fans", "Channel: market"])


async def test_a_mention_shows_a_name_only_once_the_client_has_met_the_user(club, tab):
    quiet = discord.AllowedMentions.none()
    await club.room.send(f"First {club.bob.mention}", allowed_mentions=quiet)
    await expect(tab.message("First @unknown-user")).to_be_visible()

    club.bob.say(club.channel, "Hello")
    await club.room.send(f"Second {club.bob.mention}", allowed_mentions=quiet)
    await expect(tab.message("Second @Bob")).to_be_visible()
