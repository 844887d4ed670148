"""War on Discord. Importing this loads neither discord.py nor aiohttp."""

from collections.abc import Mapping

from adapters.discord.settings import SETTINGS, DiscordSettings
from adapters.discord.setup import application_in, steps
from bot.chat import ChatAdapter, Finding, Platform

__all__ = ["platform"]


class Discord(Platform):
    settings = SETTINGS

    def adapter(self, env: Mapping[str, str]) -> ChatAdapter | None:
        if not (settings := DiscordSettings.read(env)):
            return None
        from adapters.discord.adapter import DiscordAdapter

        return DiscordAdapter(settings)

    async def setup(self, env: Mapping[str, str]) -> str:
        if not (settings := DiscordSettings.read(env)):
            return steps(None)
        application = application_in(settings.token)
        if not application and settings.has_custom_api:  # a proxy may hand out tokens of its own
            from adapters.discord.checks import ask_for_application

            application = await ask_for_application(settings)
        return steps(application)

    async def check(self, env: Mapping[str, str]) -> list[Finding]:
        if not (settings := DiscordSettings.read(env)):
            return []
        from adapters.discord.checks import check

        return await check(settings)


platform = Discord()
