"""What a game's message says of its rules, its length, its ranking and its id."""

from collections.abc import Iterator

from bot.chat import Code, Line
from bot.games import Rules, commitment
from bot.records import Match, Unranked
from bot.views.messages import Message, Word, joined, line, plural, text
from bot.views.rules import differences
from bot.views.variants import title_of

_UNRANKED = {
    Unranked.HOUSE_RULES: Message("Unranked: games with house rules don't count toward the leaderboard."),
    Unranked.DAILY_LIMIT: Message("Unranked: two of you have already played each other in today's ten ranked games."),
}
_ROUNDS = {
    1: Message("{variant}, tournament final"),
    2: Message("{variant}, tournament semi-final"),
    3: Message("{variant}, tournament quarter-final"),
}
_EARLY_ROUND = Message("{variant}, tournament round of {players}")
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
    if match.length:
        battles, wars = match.length
        yield plural(
            "Expect about {count} battle and {wars}.",
            "Expect about {count} battles and {wars}.",
            battles,
            wars=plural("{count} war", "{count} wars", wars),
        )
    yield from unranked_lines(match.unranked)


def id_line(match: Match) -> Line:
    """The game's id and its secret's hash, which stand on every board so that the deal can be checked afterwards."""
    game, title = match.game, title_of(match.variant)
    if match.house_rules:
        title = text("{variant} with house rules", variant=title)
    if match.rounds_left:
        title = _ROUNDS.get(match.rounds_left, _EARLY_ROUND).text(variant=title, players=2**match.rounds_left)
    facts = [(title,), line("game {id}", id=Code(match.id))]
    if game and game.cut:
        # Translators: the word with which a player cut the deck.
        facts.append(line("cut {word}", word=Code(game.cut)))
    facts.append(line("hash {hash}", hash=Code(commitment(game.secret if game else match.secret))))
    return joined(facts, " · ")
