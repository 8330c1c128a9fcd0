"""`/health` and `/metrics`, for whoever watches over the bot. They show counts and nothing else."""

import os
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, suppress
from math import isfinite

from aiohttp import web
from prometheus_client import REGISTRY, CollectorRegistry, Metric, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily
from prometheus_client.registry import Collector

from bot.app import Bot
from bot.settings import BadSettings
from bot.store import metrics
from bot.values.errors import StoreError
from bot.work.heartbeat import LEASE_SECONDS

_MEANINGS = {
    "open_tables": "Lobbies and games under way.",
    "unposted": "Announcements that wait to be posted.",
    "jobs_due": "Jobs that are due and not yet begun.",
    "jobs_failing": "Jobs that failed and will be tried again.",
    "processes": "Bot processes at work on the database.",
}


class Health:
    def __init__(self) -> None:
        self.bot: Bot | None = None

    @asynccontextmanager
    async def served(self, host: str, port: int) -> AsyncIterator[None]:
        app = web.Application()
        app.add_routes([web.get("/health", self._health), web.get("/metrics", self._metrics)])
        runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
        await runner.setup()
        try:
            try:
                await web.TCPSite(runner, host, port).start()
            except OSError as error:
                is_system = error.errno and error.errno > 0
                reason = os.strerror(error.errno or 0) if is_system else error.strerror or error
                raise BadSettings(
                    f"HEALTH_PORT {port} of {host} cannot be used: {reason}"
                ) from None
            yield
        finally:
            await runner.cleanup()

    async def _trouble(self) -> str | None:
        if not self.bot or not self.bot.is_connected:
            return "not connected to Discord"
        try:
            seen_at = await metrics.seen_at(self.bot.services.database, self.bot.shard_id or 0)
        except StoreError:
            return "the database cannot be read"
        if seen_at is None or self.bot.services.clock.now() - seen_at > LEASE_SECONDS:
            return "the database takes no writes"
        return None

    async def _health(self, _: web.Request) -> web.Response:
        trouble = await self._trouble()
        return web.Response(text=f"{trouble or 'ok'}\n", status=503 if trouble else 200)

    async def _metrics(self, _: web.Request) -> web.Response:
        is_healthy = not await self._trouble()
        found: list[Metric] = [_gauge("healthy", "1 if /health says ok.", is_healthy)]
        if bot := self.bot:
            found += [
                _gauge("servers", "Servers on this shard.", len(bot.guilds)),
                CounterMetricFamily(
                    "leftbower_interactions", "Commands and clicks received.", bot.interactions
                ),
                CounterMetricFamily(
                    "leftbower_weaker_moves",
                    "Computers' moves for which a weaker level stood in.",
                    bot.services.search_pool.weaker_moves,
                ),
            ]
            if isfinite(bot.latency):
                found.append(_gauge("gateway_seconds", "A heartbeat's round trip.", bot.latency))
            with suppress(StoreError):
                figures = await metrics.of(bot.services.database, bot.services.clock.now())
                found += [_gauge(name, _MEANINGS[name], n) for name, n in figures._asdict().items()]
        registry = CollectorRegistry()
        registry.register(_Found(found))
        body = generate_latest(registry) + generate_latest(REGISTRY)
        return web.Response(body=body, headers={"Content-Type": "text/plain; version=0.0.4"})


class _Found(Collector):
    def __init__(self, metrics: list[Metric]) -> None:
        self._metrics = metrics

    def collect(self) -> Iterator[Metric]:
        return iter(self._metrics)


def _gauge(name: str, meaning: str, value: float) -> Metric:
    return GaugeMetricFamily(f"leftbower_{name}", meaning, value)
