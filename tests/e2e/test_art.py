"""Card faces and pictures reach Discord when they can, and nothing depends on them."""

import asyncio
import threading
import time
from dataclasses import dataclass, replace
from math import inf

import pytest

from bot.app import Bot, running
from bot.delivery import picture_renderer as painting
from bot.delivery.picture_renderer import Limits
from bot.present import faces
from bot.present.post import Picture, Post
from bot.present.words import card_text
from bot.values.clock import HOUR, NO_PAUSES
from bot.values.server import Server
from engine.cards import Card
from sandbox import Permission
from sandbox.emoji import Emoji
from tests.e2e.played import play
from tests.e2e.sights import from_eldest

UPLOAD = "POST /applications/{application_id}/emojis"
ALL_FACES = {face.name for four_colours in (False, True) for face in faces.pack(four_colours)}
# The machine that runs the tests may well be under load.
PATIENT = Limits(wait=30, lag=inf, rest=0, share=1)


def uploads(club):
    return [request for request in club.sandbox.journal.requests if request.route == UPLOAD]


def faces_on(message):
    return [button.emoji for button in message.buttons if button.emoji]


async def a_waiting_hand(club):
    """Return a hand with its cards as buttons, which one that is asked for a call has not."""
    table = await club.table()
    return table.hand((await from_eldest(table))[1])


def already_uploaded(club, names):
    for name in names:
        emoji = Emoji(club.sandbox.snowflake(), name, "image/png", b"")
        club.sandbox.emojis[emoji.id] = emoji


async def with_art(club, lacking=()):
    already_uploaded(club, ALL_FACES - set(lacking))
    await club.restart(has_art=True)
    club.bot.services.pictures.limits = PATIENT


@dataclass(frozen=True)
class Sketch:
    """A drawing that takes as long as a test likes."""

    number: int = 0
    may_finish: threading.Event | None = None
    size: int | None = 1

    def png(self):
        assert threading.current_thread() is not threading.main_thread()
        if self.may_finish:
            self.may_finish.wait(30)
        return b"x" * self.size


@pytest.fixture
def pictures(club):
    pictures = club.bot.services.pictures
    pictures.is_on, pictures.limits = True, PATIENT
    return pictures


async def png_of(club, drawing):
    post = Post("Text", picture=Picture(drawing, "Alt"))
    return (await club.bot.services.pictures.with_picture(post, club.channel.id)).picture.png


async def test_faces_are_uploaded_once_and_then_shown_with_their_labels(club):
    await club.restart(has_art=True)
    await club.restart(has_art=True)
    await club.skip(HOUR)
    hand = await a_waiting_hand(club)

    assert sorted(request.body["name"] for request in uploads(club)) == sorted(ALL_FACES)
    assert len(faces_on(hand)) == 5
    _menu, *cards, _tools = hand.rows
    assert [len(row["components"]) for row in cards] == [3, 2]
    assert all(f"<:{name}:" in hand.content for name in faces_on(hand))
    assert all(button.label[-1] in "♣♦♥♠" for button in hand.buttons if button.emoji)


async def test_games_go_on_in_text_while_an_upload_hangs_and_it_resumes_after_a_restart(club):
    already_uploaded(club, ALL_FACES - {"joker_v1", "2_of_clubs_v1"})
    await club.stop()
    hold = club.sandbox.hold(UPLOAD, after=True)
    starting = asyncio.create_task(club.start(has_art=True))
    await hold.reached()

    reply = await club.ann.command(club.channel, "learn", game="euchre")
    lesson = await reply.finished()
    assert "Your cards" in lesson.content
    assert "<:" not in lesson.content

    starting.cancel()
    # A bot that was not ready yet is closed by that task, and needs its database until then.
    await asyncio.wait([starting])
    await club.stop()
    hold.release()
    await club.start(has_art=True)
    assert sorted(emoji.name for emoji in club.sandbox.emojis.values()) == sorted(ALL_FACES)
    assert faces_on(await a_waiting_hand(club))


async def test_a_refused_upload_leaves_text_and_is_tried_again_later(club):
    club.sandbox.fail(UPLOAD, 30008)
    await with_art(club, lacking=["joker_v1"])
    table = await club.table()
    assert "<:" not in table.hand(club.ann).all_text

    await club.skip(HOUR)
    assert faces_on(await a_waiting_hand(club))


async def test_a_member_chooses_four_colours_or_words(club):
    await with_art(club)
    for member, switch in ((club.ann, "colours"), (club.bob, "words")):
        settings = await club.command(member, "settings")
        await club.click(member, settings, f"1:prefer:{switch}:1")
    table = await club.table("squint")

    minor = [name for name in faces_on(table.hand(club.ann)) if "clubs" in name or "diam" in name]
    assert minor
    assert all(name.endswith("c") for name in minor)
    assert not any(name.endswith("c") for name in faces_on(table.hand(club.cat)))
    assert faces_on(table.hand(club.bob)) == []
    assert " of " in table.hand(club.bob).buttons[0].label


@pytest.mark.parametrize("by_click", [True, False])
async def test_a_deleted_emoji_leaves_nobody_without_a_hand_and_is_put_back(club, by_click):
    await with_art(club)
    lobby = await club.lobby("minimisere", [club.ann])
    lost = [emoji for emoji in club.sandbox.emojis.values() if emoji.name[0] in "91jqka"]
    for emoji in lost:
        del club.sandbox.emojis[emoji.id]
    hold = club.sandbox.hold(UPLOAD)

    if by_click:
        hand = await (await club.ann.command(club.channel, "learn", game="euchre")).finished()
    else:
        await club.ann.click(lobby.lobby, f"1:start:{lobby.id}")
        hand = (await club.sandbox.until(lambda: lobby.hands(club.ann)))[0]

    assert len([button for button in hand.buttons if button.label[-1] in "♣♦♥♠"]) == 5
    assert faces_on(hand) == []
    await hold.reached()
    hold.release()
    await club.settle()
    assert {emoji.name for emoji in club.sandbox.emojis.values()} == ALL_FACES
    assert {request.code for request in club.sandbox.journal.errors} == {50035}
    club.sandbox.journal.requests.clear()


async def test_another_process_learns_of_the_faces_without_uploading(club):
    await with_art(club, lacking=["joker_v1"])
    other = Bot(club.database, clock=club.clock, tempo=NO_PAUSES, workers=0, has_art=True)
    async with running(other, club.sandbox.token):
        await other.settle()
        await club.settle()
        ace = other.services.renderer.for_server(
            Server(1), lambda: Post(card_text(Card.parse("AS")))
        )

    assert ace.text.startswith("<:ace_of_spades_v1:")
    assert len(uploads(club)) == 1


async def test_the_table_and_a_deals_end_have_pictures_that_cost_no_call(club):
    async def calls_of_a_deal():
        club.rng.seed(1)
        before, table = club.sandbox.counts.counted_calls, await club.table()
        await table.move_until("Deal 1 is over")
        return table, club.sandbox.counts.counted_calls - before

    await club.table()
    _table, without = await calls_of_a_deal()
    club.bot.services.pictures.is_on, club.bot.services.pictures.limits = True, PATIENT
    table, with_pictures = await calls_of_a_deal()

    summary, panel = (message for message in table.room.messages if message.attachments)
    assert "Deal 1 is over" in summary.content
    assert summary.attachments[0].description.startswith("Deal 1.")
    assert panel is table.panel
    assert panel.attachments[0].data.startswith(b"\x89PNG")
    assert "Upcard" in panel.attachments[0].description
    assert with_pictures <= without
    assert not any(message.attachments for message in club.ann.dms)


async def test_without_attach_files_the_text_goes_alone(club, pictures):
    table = await club.table()
    assert table.panel.attachments

    club.sandbox.revoke(club.channel, Permission.ATTACH_FILES)
    await table.move()

    assert not table.panel.attachments
    assert club.sandbox.journal.errors == []


async def test_a_refused_picture_is_not_offered_again_and_the_table_stays(club, pictures):
    club.sandbox.fail(lambda request: request.files, 50013, times=inf)
    table = await club.table()
    await table.move()

    assert table.room is not club.channel
    assert not table.panel.attachments
    assert (await table.state()).table.pause is None
    assert len(club.sandbox.journal.errors) == 1


async def test_a_slow_picture_is_left_out_and_kept_for_the_next_time(club, pictures):
    slow = Sketch(may_finish=threading.Event())
    pictures.limits = replace(PATIENT, wait=0)
    assert await png_of(club, slow) is None

    slow.may_finish.set()
    pictures.limits = PATIENT
    await png_of(club, Sketch(1))
    pictures.limits = replace(PATIENT, wait=0)
    assert await png_of(club, slow) == b"x"


async def test_nothing_more_is_begun_while_the_drawing_is_behind(club, pictures):
    flood_guard = threading.Event()
    pictures.limits = replace(PATIENT, wait=0)
    for number in range(3):
        await png_of(club, Sketch(number, flood_guard))

    pictures.limits = PATIENT
    assert await png_of(club, Sketch(9)) is None
    flood_guard.set()


async def test_pictures_rest_after_calls_have_queued(club):
    is_crowded = True
    pictures = painting.PictureRenderer(club.bot, lambda: is_crowded, is_on=True)
    pictures.limits = replace(PATIENT, rest=HOUR)
    post = Post("Text", picture=Picture(Sketch(), "Alt"))

    assert await pictures.with_picture(post, club.channel.id) is post
    is_crowded = False
    assert await pictures.with_picture(post, club.channel.id) is post


async def test_a_lagging_event_loop_gets_no_picture(club, pictures):
    def work():
        end = time.monotonic() + 0.002
        while time.monotonic() < end:
            pass

    pictures.limits = replace(PATIENT, lag=0.001)
    asyncio.get_running_loop().call_soon(work)
    assert await png_of(club, Sketch()) is None


async def test_drawing_keeps_to_its_share_of_the_processor(club, pictures, monkeypatch):
    monkeypatch.setattr(painting, "_timed", lambda drawing: (drawing.png(), 60))

    assert await png_of(club, Sketch(1)) == b"x"
    assert await png_of(club, Sketch(2)) is None
    assert await png_of(club, Sketch(1)) == b"x"


async def test_a_picture_that_fails_leaves_its_text(club, pictures, caplog):
    assert await png_of(club, Sketch(size=None)) is None
    assert "could not be drawn" in caplog.text
    caplog.clear()


async def test_a_profile_is_answered_first_and_gets_its_chart_through_the_token(club, pictures):
    await play(club, *club.four)
    before = club.sandbox.counts.counted_calls
    profile = await club.command(club.ann, "profile")

    versions = [v.message for v in club.sandbox.journal.versions if v.message.id == profile.id]
    assert [len(version.attachments) for version in versions] == [0, 1]
    assert profile.attachments[0].description.startswith("A chart of the rating of Ann.")
    assert club.sandbox.counts.counted_calls == before
