"""The commands that need only the engine: no store, no network and no platform."""

from bot.app.analysis.replaying import replay
from bot.app.analysis.simulating import simulate
from bot.app.analysis.verifying import verify

__all__ = ["replay", "simulate", "verify"]
