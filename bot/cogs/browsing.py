"""What `/leaderboard`, `/profile` and `/history` share."""

from discord.app_commands import Choice

from bot.delivery.reply import Reply, Shown
from bot.present.post import Post
from engine.games import GAMES

GAME_CHOICES = [Choice(name=game.title, value=key) for key, game in GAMES.items()]


async def show(reply: Reply, post: Post) -> Shown:
    """Leave a public message as it is: whoever clicks on one goes on in a copy of their own."""
    return await (reply.update if reply.is_on_private_message else reply.private)(post)
