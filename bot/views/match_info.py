"""What a game's message says of its rules, its ranking and its seal."""

from collections.abc import Iterator

from bot.chat import Code, Line, Strong
from bot.games import VARIANTS, Rules, commitment
from bot.records import Match, Unranked
from bot.views.rules import differences
from bot.views.text import counted, line

_UNRANKED = {
    Unranked.HOUSE_RULES: "Unranked: games with house rules don't count toward the leaderboard.",
    Unranked.DAILY_LIMIT: "Unranked: two of you have already played each other in today's ten ranked games.",
}
_ROUNDS = {1: "Final", 2: "Semi-final", 3: "Quarter-final"}


def round_name(rounds_left: int) -> str:
    return _ROUNDS.get(rounds_left) or f"Round of {2**rounds_left}"


def rules_line(variant: str, rules: Rules) -> Line:
    title, changes = Strong(VARIANTS[variant].title), differences(rules)
    return line("{}: {}.", title, "; ".join(changes) or "the higher card wins, and a tie means war")


def unranked_lines(unranked: Unranked | None) -> Iterator[Line]:
    if unranked in _UNRANKED:
        yield (_UNRANKED[unranked],)


def terms(match: Match) -> Iterator[Line]:
    yield rules_line(match.variant, match.rules)
    if match.length:
        battles, wars = match.length
        yield line("Expect about {} and {}.", counted(battles, "battle"), counted(wars, "war"))
    yield from unranked_lines(match.unranked)


def seal(match: Match) -> Line:
    """The game's id and its secret's hash, which stand on every board so that the deal can be checked afterwards."""
    game, title = match.game, VARIANTS[match.variant].title + (" with house rules" if match.house_rules else "")
    return (
        f"{title}, tournament {round_name(match.rounds_left).lower()}" if match.rounds_left else title,
        " · game ",
        Code(match.id),
        *((" · cut ", Code(game.cut)) if game and game.cut else ()),
        " · hash ",
        Code(commitment(game.secret if game else match.secret)),
    )
