"""A strict stand-in for Discord on loopback, with a driver for tests and a web page for people."""

from sandbox.errors import ApiError, ConnectionCut, NoAnswer, Refused, SandboxFault
from sandbox.events import EventStatus
from sandbox.interactions import Callback, Interaction, Modal
from sandbox.journal import Request
from sandbox.member import Member
from sandbox.messages import Button, Message, Select
from sandbox.permissions import Permission
from sandbox.places import Channel, Guild, Role, TextChannel, Thread
from sandbox.redirect import point_discord_py_at
from sandbox.server import Sandbox

__all__ = [
    "ApiError",
    "Button",
    "Callback",
    "Channel",
    "ConnectionCut",
    "EventStatus",
    "Guild",
    "Interaction",
    "Member",
    "Message",
    "Modal",
    "NoAnswer",
    "Permission",
    "Refused",
    "Request",
    "Role",
    "Sandbox",
    "SandboxFault",
    "Select",
    "TextChannel",
    "Thread",
    "point_discord_py_at",
]
