"""The `leftbower` command. Its subcommands are in `bot.terminal`."""

import importlib
import os

import click

from bot import VERSION

_MODULES = {name: name for name in ("run", "demo", "replay", "hint", "arena", "doctor")}
_MODULES |= dict.fromkeys(("backup", "restore", "copy-database"), "database")

# Nothing here multiplies matrices, and NumPy would start a thread a core in every process.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


class _Commands(click.Group):
    """Imports a subcommand only when it is wanted: `replay` need not wait for discord.py."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _MODULES:
            return None
        module = importlib.import_module(f"bot.terminal.{_MODULES[cmd_name]}")
        command: click.Command = getattr(module, cmd_name.replace("-", "_"))
        return command


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(VERSION)
def main() -> None:
    """A Discord bot that hosts Euchre, Minimisère, Anarchy and Squint."""


if __name__ == "__main__":
    main(prog_name="leftbower")
