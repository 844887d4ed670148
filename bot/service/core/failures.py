"""What a member is told when a request fails. It says only what is known."""

import structlog

from bot.chat import RetryLater, Undeliverable
from bot.games import RulesError
from bot.records import NewerFormat
from bot.service.core.metrics import Metrics
from bot.service.core.transaction import CommitUnconfirmed
from bot.store.interface import StoreDown
from bot.views.refusals import Cause, Refusal
from bot.views.rule_errors import explain

log = structlog.get_logger()

_FAILURES: dict[type[Exception], tuple[str, Cause]] = {  # the first that fits gives the metric's label and the answer
    CommitUnconfirmed: ("store", Cause.UNCONFIRMED),
    StoreDown: ("store", Cause.STORE_DOWN),
    NewerFormat: ("newer-format", Cause.NEWER_FORMAT),
    Undeliverable: ("platform", Cause.PLATFORM_FAILING),
    RetryLater: ("platform", Cause.PLATFORM_FAILING),
    Exception: ("unexpected", Cause.UNEXPECTED),
}


def refusal_for(error: Exception, platform: str, metrics: Metrics, *, known: Cause | None) -> Refusal:
    """Log and count `error`. `known` is what is true whatever has failed, once the request has taken effect."""
    if isinstance(error, Refusal | RulesError):
        refusal = error if isinstance(error, Refusal) else Refusal(Cause.RULES, reason=explain(error))
        metrics.refusals.labels(platform, refusal.cause.name.lower()).inc()
        return refusal
    label, cause = next(failure for kind, failure in _FAILURES.items() if isinstance(error, kind))
    log.error("request failed", platform=platform, cause=str(error), exc_info=cause is Cause.UNEXPECTED)
    metrics.errors.labels(platform, label).inc()
    return Refusal(known or cause)
