"""Chooses the store and the adapters from the settings."""

from typing import TYPE_CHECKING

from bot.app.platforms import installed_platforms
from bot.app.settings import HostSettings
from bot.chat import ChatAdapter, SettingError

if TYPE_CHECKING:
    from bot.store.redis import RedisStore
    from bot.store.sqlite import SqliteStore

NO_PLATFORM = (
    "No chat platform is connected. Set DISCORD_TOKEN or SLACK_BOT_TOKEN, in the environment or in .env; "
    "`warbot setup discord` and `warbot setup slack` print the steps."
)


def open_store(settings: HostSettings) -> "RedisStore | SqliteStore":
    """The store that the settings name. It connects at its first use, and only its own library is loaded."""
    if settings.redis_url:
        from bot.store.redis import RedisStore

        try:
            return RedisStore(settings.redis_url, cluster=settings.redis_cluster, tls_verify=settings.redis_tls_verify)
        except ValueError as error:
            raise SettingError(str(error)) from None
    if settings.redis_cluster:
        raise SettingError("REDIS_CLUSTER is true but REDIS_URL is unset. Set it to any node of the cluster.")
    if "DYNO" in settings.env:
        raise SettingError(
            "REDIS_URL must be set on Heroku, which wipes the disk at every restart and the embedded store with it. "
            "Add a Redis plan that persists."
        )
    from bot.store.sqlite import SqliteStore

    return SqliteStore(settings.sqlite_file)


def configured_adapters(settings: HostSettings) -> dict[str, ChatAdapter]:
    """An adapter for each platform that the settings turn on, by the platform's name."""
    return {
        name: adapter
        for name, platform in installed_platforms().items()
        if (adapter := platform.adapter(settings.env)) is not None
    }
