"""`/war odds` and `/war verify`."""

from textwrap import wrap

from bot.chat import Code, Line, View
from bot.games import Game, Odds, commitment
from bot.games.mechanics import mechanic_of
from bot.records import Match, Mode
from bot.views.board import names_of
from bot.views.ending import reason
from bot.views.messages import BLANK, decimal, line, plural, text
from bot.views.times import moment

CODE_PER_MESSAGE = 1200


def odds(match: Match, game: Game, odds: Odds) -> View:
    names = names_of(match)
    chances = [(names[seat], odds.wins[seat]) for seat in game.playing]
    chances += [(text("A draw"), odds.draw)] if odds.draw >= 0.005 else []
    lines = [_chance_line(name, chance) for name, chance in chances]
    if mechanic_of(game.rules).takes_skill:
        lines.append(line("That assumes that everyone picks at random from here. Good picks do better."))
    return View(
        title=text("🔮 The odds from here"),
        lines=tuple(lines),
        small_print=(
            # Translators: {margin} is in percentage points.
            plural(
                "Give or take {margin} points, from {count} game played out with the unseen cards shuffled afresh. "
                "I never peek.",
                "Give or take {margin} points, from {count} games played out with the unseen cards shuffled afresh. "
                "I never peek.",
                odds.games,
                margin=decimal(100 * odds.margin),
            ),
        ),
    )


def _chance_line(name: str, chance: float) -> Line:
    bar = ("█" * round(10 * chance)).ljust(10, "░")
    return (bar, " ", *line("*{percent}%* {name}", percent=round(100 * chance), name=name))


def sealed(match: Match, *, last_game: str = "") -> View:
    """The whole hash, and nothing else that follows from the secret."""
    if match.ends_at and (not match.is_over or (match.game and match.game.outcome)):
        why = line(
            "Everyone plays this deal, so its secret stays sealed until the day ends: {time}",
            time=moment(match.ends_at),
        )
    elif match.is_waiting and match.mode is Mode.CHALLENGE:
        why = line(
            "The secret stays sealed until the game is over. "
            "To cut the deck, so that the host can't have picked the deal, type `/war accept` and any word."
        )
    elif match.is_over:
        why = line("That game was never played to an end, so there is nothing to replay.")
    else:
        why = line("That game isn't over, and its secret stays sealed until it is. Keep the hash to check it then.")
    digest = commitment(match.game.secret if match.game else match.secret)
    earlier = [line("For your last finished game: {command}", command=Code(f"/war verify {last_game}"))]
    return View(
        title=text("🔒 Game {id}", id=match.id),
        lines=(line("The hash of its secret is {hash}", hash=Code(digest)), why),
        small_print=tuple(earlier if last_game else ()),
    )


def verified(match: Match, game: Game, replayed: Game, code: str) -> list[View]:
    """The verdict and the code, which takes further messages in the rare case that it is long."""
    assert game.outcome is not None
    agrees = (replayed.outcome, replayed.battles, replayed.counts) == (game.outcome, game.battles, game.counts)
    digest = commitment(replayed.secret)
    first, *rest = wrap(code, CODE_PER_MESSAGE, break_on_hyphens=False)
    if game.cut:
        claim = line(
            "It was cut with {word} after the hash was shown, so the host could not have picked it.",
            word=Code(game.cut),
        )
    else:
        claim = line("Nobody cut the deck, so this doesn't prove that the host didn't pick the deal.")
    if agrees:
        title = text("✅ Game {id} checks out", id=match.id)
    else:
        title = text("❌ Game {id} does not replay as it was stored", id=match.id)
    verdict = View(
        title=title,
        lines=(
            plural(
                "I dealt it again from its code, and replayed {count} battle.",
                "I dealt it again from its code, and replayed {count} battles.",
                replayed.battles,
            ),
            reason(game, game.outcome, names_of(match)),
            line(
                "If the board showed this hash from the start, the deal was fixed beforehand: {hash}", hash=Code(digest)
            ),
            claim,
            BLANK,
            line("To check it yourself, with the code's parts joined up:") if rest else line("To check it yourself:"),
            (Code(f"warbot verify --hash {digest} {first}"),),
        ),
    )
    return [verdict, *(View(lines=((Code(part),),)) for part in rest)]
