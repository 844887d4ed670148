"""The async core: it turns requests and deadlines into commits, and commits into messages."""

from bot.service.core.defaults import Defaults
from bot.service.core.metrics import Metrics
from bot.service.service import Service

__all__ = ["Defaults", "Metrics", "Service"]
