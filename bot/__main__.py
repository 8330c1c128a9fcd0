"""`python -m bot`: the `leftbower` command, which here starts the bot if given no arguments."""

import sys

from bot.cli import main

if __name__ == "__main__":
    main(sys.argv[1:] or ["run"], prog_name="python -m bot")
