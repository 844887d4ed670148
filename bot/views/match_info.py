"""What a game's message says of its rules, its length, its ranking and its id."""

from collections.abc import Iterator

from bot.chat import Code, Line
from bot.games import Rules, commitment
from bot.records import Match, Unranked
from bot.views.messages import Message, Word, joined, line, plural
from bot.views.rounds import MATCHES
from bot.views.rules import differences
from bot.views.variants import title_of

_UNRANKED = {
    Unranked.HOUSE_RULES: Message("Unranked: games with house rules don't count toward the leaderboard."),
    Unranked.DAILY_LIMIT: Message("Unranked: two of you have already played each other in today's ten ranked games."),
    Unranked.UNPLAYED: Message("Unranked: its players didn't play it themselves."),
}
_HASH_DIGITS = 12  # `/war verify` gives them all
_SEMICOLON = Word("between rules", "; ")


def rules_line(variant: str, rules: Rules) -> Line:
    if phrases := differences(rules):
        # Translators: {rules} lists what differs from classic War, as in "36-card deck; aces low".
        return line("*{variant}*: {rules}.", variant=title_of(variant), rules=joined(phrases, _SEMICOLON.text()))
    return line("*{variant}*: the higher card wins, and a tie means war.", variant=title_of(variant))


def unranked_lines(unranked: Unranked | None) -> Iterator[Line]:
    if unranked in _UNRANKED:
        yield _UNRANKED[unranked].line()


def introduction(match: Match) -> Iterator[Line]:
    """What players should know before the first card is turned."""
    yield rules_line(match.variant, match.rules)
    if match.length and not match.game:
        yield _length(*match.length)
    yield from cut_lines(match)
    yield from unranked_lines(match.unranked)


def cut_lines(match: Match) -> Iterator[Line]:
    if match.game and match.game.cut:
        # Translators: {word} is what a player typed to cut the deck.
        yield line("The deck was cut with {word}.", word=Code(match.game.cut))


def _length(battles: int, wars: int) -> Line:
    if not wars:
        return plural("Expect about {count} battle.", "Expect about {count} battles.", battles)
    return plural(
        "Expect about {count} battle and {wars}.",
        "Expect about {count} battles and {wars}.",
        battles,
        wars=plural("{count} war", "{count} wars", wars),
    )


def round_lines(match: Match) -> Iterator[Line]:
    if match.rounds_left:
        yield MATCHES[match.rounds_left].line()


def id_line(match: Match) -> Line:
    """The game's id and its secret's hash, which stand on every board so that the deal can be checked afterwards."""
    digest = commitment(match.game.secret if match.game else match.secret)[:_HASH_DIGITS]
    facts: list[str | Line] = [
        title_of(match.variant),
        line("game {id}", id=Code(match.id)),
        line("hash {hash}", hash=Code(digest)),
    ]
    return joined(facts, " · ")
