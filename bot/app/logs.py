"""One log for the bot and its libraries, with every secret struck out."""

import logging
import os
import re
import sys
import threading
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from logging.handlers import QueueHandler, QueueListener
from queue import SimpleQueue
from typing import TextIO
from urllib.parse import quote, quote_plus

import structlog
from structlog.stdlib import ProcessorFormatter
from structlog.typing import EventDict, WrappedLogger

REDACTED = "[redacted]"
MAX_WAITING_LINES = 10_000

# Secrets that arrive with requests. The group is what may stay. No host is named, because a proxy may stand in.
_PASSING_SECRETS = re.compile(
    r"""
    ( /(?:interactions|webhooks)/\d+/                   # a Discord interaction's token
    | ://[^/\s]+/(?:actions|app|app-actions|commands)/  # a Slack response URL
    | \bresponse_url['"]?\s*[:=]\s*['"]?
    | [?&]ticket=                                       # a Socket Mode connection
    | \bxox[a-z]-(?=\d)                                 # a Slack workspace's token, which no setting holds
    ) [^\s'"<>]+
    """,
    re.VERBOSE,
)


def redact(text: str, secrets: Collection[str]) -> str:
    spellings = {
        spelling
        for secret in secrets
        for spelling in (secret, repr(secret)[1:-1], quote(secret, safe=""), quote_plus(secret))
    }
    for spelling in sorted(spellings, key=len, reverse=True):  # one secret may hold another
        text = text.replace(spelling, REDACTED)
    return _PASSING_SECRETS.sub(rf"\1{REDACTED}", text)


def configure(stream: TextIO, secrets: Collection[str], *, for_people: bool, level: int = logging.INFO) -> None:
    """Send structlog's events, the standard log, warnings and uncaught errors to `stream`."""
    handler = logging.StreamHandler(stream)
    handler.setFormatter(formatter(stream, secrets, for_people=for_people))
    logging.basicConfig(handlers=[handler], level=level, force=True)
    logging.captureWarnings(True)
    logging.raiseExceptions = False  # or a call with wrong arguments would print them unredacted
    structlog.configure(
        processors=[structlog.contextvars.merge_contextvars, ProcessorFormatter.wrap_for_formatter],
        wrapper_class=structlog.make_filtering_bound_logger(level),
        logger_factory=structlog.stdlib.LoggerFactory(),
        cache_logger_on_first_use=True,
    )
    sys.excepthook = lambda _kind, error, _traceback: _log_uncaught(error)
    threading.excepthook = lambda failure: _log_uncaught(failure.exc_value)
    sys.unraisablehook = lambda failure: _log_uncaught(failure.exc_value)


@contextmanager
def written_in_background(stream: TextIO) -> Iterator[None]:
    """Have a thread write the configured log, so that a paused console or a full pipe holds up nothing else."""
    root = logging.getLogger()
    (direct,) = root.handlers
    backlog = _Backlog()
    backlog.setFormatter(direct.formatter)
    writer = QueueListener(backlog.lines, logging.StreamHandler(stream))
    writer.start()
    root.handlers = [backlog]
    try:
        yield
    finally:
        root.handlers = [direct]
        writer.stop()


class _Backlog(QueueHandler):
    """The lines that wait to be written. Those past the limit are dropped, and counted in a line of their own."""

    def __init__(self) -> None:
        self.lines: SimpleQueue[logging.LogRecord] = SimpleQueue()
        self._dropped = 0
        super().__init__(self.lines)

    def emit(self, record: logging.LogRecord) -> None:
        if self.lines.qsize() >= MAX_WAITING_LINES:
            self._dropped += 1
            return
        if self._dropped:
            text = "Lines were dropped while nothing read the log: %d"
            super().emit(logging.LogRecord(__name__, logging.WARNING, "", 0, text, (self._dropped,), None))
            self._dropped = 0
        super().emit(record)


def formatter(stream: TextIO, secrets: Collection[str], *, for_people: bool) -> logging.Formatter:
    """Lines in columns for people, and else in JSON."""

    def strike_secrets(_logger: WrappedLogger, _level: str, event: EventDict) -> EventDict:
        # Before rendering, which escapes some characters and would hide a secret from the search.
        return {
            key: value if isinstance(value, int | float | None) else redact(str(value), secrets)
            for key, value in event.items()
        }

    has_colour = stream.isatty() and not os.environ.get("NO_COLOR") and sys.platform != "win32"
    columns = structlog.dev.ConsoleRenderer(colors=has_colour, exception_formatter=structlog.dev.plain_traceback)
    return ProcessorFormatter(
        foreign_pre_chain=[structlog.stdlib.ExtraAdder()],
        processors=[
            structlog.processors.format_exc_info,
            structlog.stdlib.add_logger_name,
            ProcessorFormatter.remove_processors_meta,
            strike_secrets,
            structlog.stdlib.add_log_level,
            structlog.processors.TimeStamper("%H:%M:%S" if for_people else "iso", utc=not for_people),
            columns if for_people else structlog.processors.JSONRenderer(),
        ],
    )


def _log_uncaught(error: BaseException | None) -> None:
    logging.getLogger(__name__).critical("Uncaught error", exc_info=error)
