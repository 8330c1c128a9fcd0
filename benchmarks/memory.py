"""The bot's memory over 200,000 moves, made as fast as it will take them."""

import asyncio
from tempfile import TemporaryDirectory
from time import monotonic

from benchmarks import figures
from benchmarks.crowd import Crowd
from benchmarks.usage import rss_mb
from sandbox import Sandbox
from tests.host.process import BotProcess

_TABLES = 40
_READINGS = 10
_LEAST_MOVES_A_SECOND = 20
_BRIEF_TOKENS: dict[str, object] = {"bot.delivery.panels._TOKEN_LASTS": 30}


async def measure(moves: int, constants: dict[str, object]) -> dict[str, object]:
    give_up = monotonic() + moves / _LEAST_MOVES_A_SECOND
    readings = []
    with TemporaryDirectory() as folder:
        sandbox = Sandbox(rate_window_scale=0, keep_journal=False, keep_messages=50)
        async with sandbox:
            crowd = Crowd(sandbox, lambda rng: 0)
            crowd.gather(_TABLES)
            async with BotProcess(
                sandbox, f"sqlite:///{folder}/memory.db", constants=constants
            ) as bot:
                await crowd.sit_down()
                for reading in range(1, _READINGS + 1):
                    await crowd.until_clicks(moves * reading // _READINGS, give_up - monotonic())
                    readings.append(round(rss_mb(bot.pid), 1))
                    print(f"{len(crowd.clicks)} clicks: {readings[-1]} MB", flush=True)
                await crowd.go_home()
    return {
        "moves": sum(click.is_confirmed for click in crowd.clicks),
        "rss_mb": readings,
        "growth_in_second_half_mb": readings[-1] - readings[_READINGS // 2 - 1],
    }


def main() -> None:
    parser = figures.argument_parser(__doc__)
    parser.add_argument(
        "--brief-tokens",
        action="store_true",
        help="keep clicks' tokens for 30 seconds, so that their cache is full early in the run",
    )
    arguments = parser.parse_args()
    constants = _BRIEF_TOKENS if arguments.brief_tokens else {}
    figures.report(asyncio.run(measure(2_000 if arguments.quick else 200_000, constants)))


if __name__ == "__main__":
    main()
