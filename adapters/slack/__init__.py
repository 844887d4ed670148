"""Slack, in Socket Mode or over signed HTTP. Its libraries are loaded only once a token is set."""

import time
from collections.abc import Callable, Mapping

from adapters.slack.config import SETTINGS, read_config
from adapters.slack.manifest import setup_steps
from bot.chat import ChatAdapter, Finding, Platform, SettingError, Verdict


class SlackPlatform(Platform):
    settings = SETTINGS

    def __init__(self, clock: Callable[[], float] = time.time) -> None:
        self._clock = clock

    def adapter(self, env: Mapping[str, str]) -> ChatAdapter | None:
        if (config := read_config(env)) is None:
            return None
        from adapters.slack.adapter import SlackAdapter

        return SlackAdapter(config, self._clock)

    async def setup(self, env: Mapping[str, str]) -> str:
        return setup_steps(env)

    async def check(self, env: Mapping[str, str]) -> list[Finding]:
        try:
            config = read_config(env)
        except SettingError as error:
            return [Finding(Verdict.PROBLEM, str(error))]
        if config is None:
            return []
        from adapters.slack.doctor import check_slack

        return await check_slack(config)


platform = SlackPlatform()
