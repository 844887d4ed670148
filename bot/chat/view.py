"""What the bot shows, as typed parts, so that each adapter escapes text in one place."""

from dataclasses import dataclass
from enum import Enum, auto

from msgspec import Struct

from bot.cards import Card
from bot.chat.picture import Picture


class Strong(Struct, frozen=True):
    text: str


class Code(Struct, frozen=True):
    """Text to type or copy, such as a command."""

    text: str


class Mention(Struct, frozen=True):
    """A link to a member. Their name always stands beside it, so an adapter may leave it out."""

    member: str


class Channel(Struct, frozen=True):
    id: str


class Time(Struct, frozen=True):
    """A moment, to show in each reader's own time zone. Only an adapter that lists it in `extra_spans` gets one."""

    at: int  # seconds since the epoch
    text: str  # the same in UTC
    is_soon: bool = False  # best shown as a countdown, or else to the second; otherwise with its date


class Link(Struct, frozen=True):
    """Words that lead to one of the bot's messages. Only an adapter that lists it in `extra_spans` gets one."""

    text: str
    handle: str


# Any text may hold what a member typed, so none of it may format, link or ping.
Span = str | Strong | Code | Mention | Channel | Card | Time | Link
Line = tuple[Span, ...]


class Emphasis(Enum):
    PLAIN = auto()
    PRIMARY = auto()
    DANGER = auto()


class Button(Struct, frozen=True):
    label: str
    id: str
    emoji: str = ""
    emphasis: Emphasis = Emphasis.PLAIN
    action: str = ""  # what it does, such as "flip": the same in every language and every game


class Tone(Enum):
    """A message's mood, for platforms that can colour one."""

    CALM = auto()
    WAR = auto()
    OVER = auto()


@dataclass(frozen=True, slots=True, kw_only=True)
class View:
    """One message. Its text says everything; the picture only shows it again."""

    title: str = ""
    lines: tuple[Line, ...] = ()  # an empty line parts paragraphs
    small_print: tuple[Line, ...] = ()
    buttons: tuple[tuple[Button, ...], ...] = ()  # at most 5 rows of 5
    picture: Picture | None = None
    pings: tuple[str, ...] = ()  # the only members whom posting it may notify; each is mentioned in `lines`
    tone: Tone = Tone.CALM


class Phrase(Enum):
    """Words that an adapter shows outside any view. `Core.phrase` gives them in the right language."""

    PLAYER = auto()  # the name of somebody who has no account
    RESUMED = auto()
    RESUMED_INSTEAD = auto()
    SAVED = auto()
    STATUS = auto()
    RULES = auto()
    ODDS = auto()
    QUIT = auto()
    CLOSE = auto()
    VERSUS = auto()
