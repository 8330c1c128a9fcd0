"""What members see and are told, for the tests of tables."""

from bot.demo.script import prompt_of
from bot.present.words import card_label
from bot.tables import scenes


def labels(message):
    return [button.label for button in message.buttons]


def pings(club, member):
    """Return every message that has ever notified a member, as it was when it was sent."""
    sent = (version.message for version in club.sandbox.journal.versions)
    return [message for message in sent if not message.edits and member in message.notified]


def private(member, channel):
    return [message for message in member.sees(channel) if message.ephemeral]


def moves_on(message):
    prompt = prompt_of(message)
    return list(prompt.buttons) if prompt else []


async def press(club, member, message, move):
    """Press the button of a move once, without confirming it."""
    return await club.click(member, message, prompt_of(message).buttons[move].custom_id)


async def view_of(table, member):
    return scenes.hand(await table.state(), member.id).view


async def cards_of(table, member):
    return [card_label(card) for card in (await view_of(table, member)).hand]


async def moves_made(table, deal=1):
    return [str(move) for _, move in (await table.state()).match.live[deal].moves]


async def from_eldest(table):
    """Return the people of a full table in the order in which they speak in the first deal."""
    seated, eldest = await table.seated(), (await table.state()).match.live[1].deal.setup.eldest
    return seated[eldest:] + seated[:eldest]


def offered(form, field):
    """Return the options of one field of a form, by their labels."""
    options = next(each["options"] for each in form.inputs if each["custom_id"] == field)
    return {option["label"]: option for option in options}


def ticked(form, field="rules"):
    return [label for label, option in offered(form, field).items() if option.get("default")]
