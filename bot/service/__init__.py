"""The async core: it turns requests and deadlines into commits, and commits into messages."""

from bot.service.metrics import Metrics
from bot.service.service import Service
from bot.service.settings import Defaults

__all__ = ["Defaults", "Metrics", "Service"]
