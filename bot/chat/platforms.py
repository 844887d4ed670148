"""How an adapter is found, configured and checked."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from bot.chat.adapter import ChatAdapter


class SettingError(Exception):
    """One line that names a missing or wrong setting and says how to mend it. It never holds a secret."""


@dataclass(frozen=True, slots=True)
class Setting:
    name: str
    secret: bool = False  # its value is struck from the logs


class Verdict(Enum):
    OK = auto()
    WARNING = auto()
    PROBLEM = auto()


@dataclass(frozen=True, slots=True)
class Finding:
    """One line of `warbot doctor`."""

    verdict: Verdict
    text: str
    remedy: str = ""


class Platform(ABC):
    """What an entry point of the group `warbot.adapters` names an instance of.

    Every installed platform is loaded, used or not, so import the platform's library only inside these methods.
    `env` holds the environment and `.env` together, trimmed, without the empty values.
    """

    settings: Sequence[Setting] = ()

    @abstractmethod
    def adapter(self, env: Mapping[str, str]) -> ChatAdapter | None:
        """The adapter, or None when `env` does not turn this platform on. Raise `SettingError` if it half does."""

    async def setup(self, env: Mapping[str, str]) -> str:
        """The steps that `warbot setup` prints, as plain text; empty when there are none."""
        return ""

    async def check(self, env: Mapping[str, str]) -> list[Finding]:
        """What `warbot doctor` says of this platform; empty when it is turned off."""
        return []
