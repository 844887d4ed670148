"""One log for the bot and its libraries, with every secret struck out."""

import logging
import os
import re
import sys
import threading
from collections.abc import Collection
from typing import TextIO
from urllib.parse import quote, quote_plus

import structlog
from structlog.stdlib import ProcessorFormatter
from structlog.typing import EventDict, WrappedLogger

REDACTED = "[redacted]"

# Secrets that arrive with requests. The group is what may stay. No host is named, because a proxy may stand in.
_PASSING_SECRETS = re.compile(
    r"""
    ( /(?:interactions|webhooks)/\d+/                   # a Discord interaction's token
    | ://[^/\s]+/(?:actions|app|app-actions|commands)/  # a Slack response URL
    | \bresponse_url['"]?\s*[:=]\s*['"]?
    | [?&]ticket=                                       # a Socket Mode connection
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
