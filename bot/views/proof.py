"""`/war odds` and `/war verify`."""

from textwrap import wrap

from bot.chat import Code, Strong, View
from bot.games import Game, Odds, commitment
from bot.records import Match
from bot.views.board import names_of
from bot.views.ending import reason
from bot.views.text import BLANK, counted, line

CODE_PER_MESSAGE = 1200


def odds(match: Match, game: Game, odds: Odds) -> View:
    names = names_of(match)
    chances = [(names[seat], odds.wins[seat]) for seat in game.playing]
    chances += [("A draw", odds.draw)] if odds.draw >= 0.005 else []
    return View(
        title=f"🔮 The odds after battle {game.battles:,}",
        lines=tuple(line("{} {} {}", _bar(chance), Strong(f"{chance:.0%}"), name) for name, chance in chances),
        small_print=(
            line(
                "Give or take {} points, from {} played out with the unseen cards shuffled afresh. I never peek.",
                f"{100 * odds.margin:.1f}",
                counted(odds.games, "game"),
            ),
        ),
    )


def _bar(chance: float) -> str:
    return ("█" * round(10 * chance)).ljust(10, "░")


def verified(match: Match, game: Game, replayed: Game, code: str) -> list[View]:
    """The verdict and the code, which takes further messages in the rare case that it is long."""
    assert game.outcome is not None
    agrees = (replayed.outcome, replayed.battles, replayed.counts) == (game.outcome, game.battles, game.counts)
    digest = commitment(replayed.secret)
    first, *rest = wrap(code, CODE_PER_MESSAGE, break_on_hyphens=False)
    if game.cut:
        claim = line(
            "It was cut with {} after the hash was shown, so the host could not have picked it.", Code(game.cut)
        )
    else:
        claim = line("Nobody cut the deck, so this doesn't prove that the host didn't pick the deal.")
    verdict = View(
        title=f"✅ Game {match.id} checks out" if agrees else f"❌ Game {match.id} does not replay as it was stored",
        lines=(
            line("I dealt it again from its code, and replayed {}.", counted(replayed.battles, "battle")),
            reason(game, game.outcome, names_of(match)),
            line("If the board showed this hash from the start, the deal was fixed beforehand: {}", Code(digest)),
            claim,
            BLANK,
            line("To check it yourself, with the code's parts joined up:" if rest else "To check it yourself:"),
            (Code(f"warbot verify --hash {digest} {first}"),),
        ),
    )
    return [verdict, *(View(lines=((Code(part),),)) for part in rest)]
