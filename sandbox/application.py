"""What the application's owner has set in the Developer Portal."""

from dataclasses import dataclass

from sandbox.errors import Json
from sandbox.places import User

ENTRY_POINT = 4


@dataclass(eq=False)
class Portal:
    """The defaults are those of a new application, whose own link does not add the bot."""

    install_scopes: tuple[str, ...] | None = ("applications.commands",)
    """What Discord's own link asks for in a server, or `None` if there is no such link."""
    install_permissions: int = 0
    custom_install_url: str | None = None
    requires_code_grant: bool = False
    installs_in_guilds: bool = True
    team_owner: User | None = None
    entry_point: Json | None = None

    def enable_activities(self) -> None:
        self.entry_point = {
            "id": "900000000000000003",
            "type": ENTRY_POINT,
            "name": "launch",
            "description": "Launch an activity",
            "handler": 2,
            "contexts": [0, 1, 2],
            "integration_types": [0, 1],
        }
