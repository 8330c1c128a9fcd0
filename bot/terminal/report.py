"""What `doctor` prints: a line for each check, with its verdict first."""

from bot.terminal.lines import write


class Report:
    def __init__(self) -> None:
        self.faults: list[str] = []

    def say(self, verdict: str, name: str, text: str) -> None:
        write(f"{verdict:<8}{name}: {text}")

    def fail(self, name: str, text: str) -> None:
        self.say("FAILED", name, text)
        self.faults.append(text)
