"""The store on Redis or Valkey, alone or as a cluster."""

from bot.store.redis.store import RedisStore

__all__ = ["RedisStore"]
