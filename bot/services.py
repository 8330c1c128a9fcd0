"""The long-lived objects of one bot process, as every cog is given them."""

from dataclasses import dataclass

from bot.delivery.direct import DirectMessages
from bot.delivery.panels import Panels
from bot.delivery.picture_renderer import PictureRenderer
from bot.delivery.renderer import Renderer
from bot.delivery.sender import Sender
from bot.store.database import Database
from bot.tables.search_pool import SearchPool
from bot.tables.service import Tables
from bot.values.clock import Clock, Tempo
from bot.work.heartbeat import Heartbeat


@dataclass(frozen=True, slots=True)
class Services:
    database: Database
    clock: Clock
    tempo: Tempo
    heartbeat: Heartbeat
    tables: Tables
    search_pool: SearchPool
    sender: Sender
    panels: Panels
    direct: DirectMessages
    renderer: Renderer
    pictures: PictureRenderer
