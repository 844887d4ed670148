"""What the log and `warbot doctor` say when this host's clock is far from Slack's."""

from bot.chat import Finding, Verdict

_TOLERATED_SECONDS = 30  # a slow answer alone can make 10
_SIGNATURE_SECONDS = 300  # Bolt refuses a signed request whose time is further off


def check_clock(offset: int, *, over_http: bool) -> Finding | None:
    if abs(offset) <= _TOLERATED_SECONDS:
        return None
    text = f"This machine's clock is {abs(offset):,} s {'ahead of' if offset > 0 else 'behind'} Slack's"
    remedy = "Turn on its time synchronisation (NTP)."
    if not over_http:
        return Finding(Verdict.WARNING, f"{text}.", remedy)
    if abs(offset) > _SIGNATURE_SECONDS:
        return Finding(Verdict.PROBLEM, f"{text}, so every request from Slack is refused.", remedy)
    return Finding(Verdict.WARNING, f"{text}. Past {_SIGNATURE_SECONDS} s, Slack's requests are refused.", remedy)
