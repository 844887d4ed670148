"""A game against the bot in the terminal, played through the same core as a game in chat."""

from collections.abc import Mapping

from bot.chat import ChatAdapter, Platform

__all__ = ["platform"]

_OPTIONS = {"variant": "WAR_PLAY_VARIANT", "rules": "WAR_PLAY_RULES"}


class TerminalPlatform(Platform):
    def adapter(self, env: Mapping[str, str]) -> ChatAdapter | None:
        if "WAR_PLAY" not in env:
            return None
        from adapters.terminal.adapter import TerminalAdapter

        return TerminalAdapter({option: env[name] for option, name in _OPTIONS.items() if name in env})


platform = TerminalPlatform()
