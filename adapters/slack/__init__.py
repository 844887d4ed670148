"""Slack, in Socket Mode or over signed HTTP. Its libraries are loaded only once a token is set."""

import time
from collections.abc import Callable, Mapping

from adapters.slack.manifest import setup_steps
from adapters.slack.settings import SETTINGS, read_settings
from bot.chat import ChatAdapter, Finding, Platform, SettingError, Verdict


class SlackPlatform(Platform):
    settings = SETTINGS

    def __init__(self, clock: Callable[[], float] = time.time) -> None:
        self._clock = clock

    def adapter(self, env: Mapping[str, str]) -> ChatAdapter | None:
        if (settings := read_settings(env)) is None:
            return None
        from adapters.slack.adapter import SlackAdapter

        return SlackAdapter(settings, self._clock)

    async def setup(self, env: Mapping[str, str]) -> str:
        return setup_steps(env)

    async def check(self, env: Mapping[str, str]) -> list[Finding]:
        try:
            settings = read_settings(env)
        except SettingError as error:
            return [Finding(Verdict.PROBLEM, str(error))]
        if settings is None:
            return []
        from adapters.slack.doctor import examine

        return await examine(settings)


platform = SlackPlatform()
