"""The board of a finished game."""

from collections.abc import Iterator

from bot.chat import Code, Line, Strong, Tone, View
from bot.games import LIVE_BATTLE_LIMIT, Game, Goal, Outcome, Reason, verify_code
from bot.records import Match, Mode
from bot.views import story
from bot.views.board import names_of, picture, seat_lines, timed_out
from bot.views.buttons import Verb, row
from bot.views.match_info import seal, unranked_lines
from bot.views.story import Names
from bot.views.text import BLANK, counted, line, listed

LONGEST_CODE = 150

_WHY = {
    Reason.ALL_CARDS: "{} has won every card.",
    Reason.MOST_CARDS: "{} has won the most cards.",
    Reason.RAN_OUT: "{} is the only one with cards enough to finish the war.",
    Reason.BATTLE_LIMIT: f"{{}} was ahead at the limit of {LIVE_BATTLE_LIMIT:,} battles.",
    Reason.LAST_CARDS_TIED: "{} tied on their very last cards.",
    Reason.RAN_OUT_TOGETHER: "{} ran out of cards in the same war.",
    Reason.RAN_OUT_DRAW: "A war ran out of cards, which by these rules is a draw between {}.",
    Reason.EQUAL_CARDS: "{} have won the same number of cards.",
    Reason.SHED_TOGETHER: "{} got rid of their last cards together.",
    Reason.BATTLE_LIMIT_DRAW: f"{{}} were level at the limit of {LIVE_BATTLE_LIMIT:,} battles.",
    Reason.ENDLESS: "The cards came round to the very same order, so {} would have played for ever.",
}


def result(match: Match, game: Game, outcome: Outcome) -> View:
    names = names_of(match)
    code = verify_code(game)
    check = line(" or {}", Code(f"warbot verify {code}")) if len(code) <= LONGEST_CODE else ()
    return View(
        title=title(match, outcome, names),
        lines=(
            reason(game, outcome, names),
            *_last_moments(match, game, outcome, names),
            BLANK,
            *seat_lines(match, game, names),
            BLANK,
            *_figures(game, outcome, names),
            *_score(match, names),
            *unranked_lines(match.unranked),
            *_next_in_tournament(match, outcome),
        ),
        small_print=(*story.last_war(game, names), seal(match), line("To check the deal: `/war verify`{}", check)),
        buttons=() if match.mode is Mode.KNOCKOUT else (row(Verb.REMATCH, target=match.id, step=game.step),),
        picture=picture(match, game, names),
        pings=tuple(match.pings),
        tone=Tone.OVER,
    )


def title(match: Match, outcome: Outcome, names: Names) -> str:
    if outcome.winner is None:
        return "🤝 It's a draw"
    return f"🏆 {names[outcome.winner]} wins{' the tournament' if match.rounds_left == 1 else ''}!"


def reason(game: Game, outcome: Outcome, names: Names) -> Line:
    who = listed(Strong(names[seat]) for seat in (outcome.drawn if outcome.winner is None else (outcome.winner,)))
    if outcome.reason is Reason.FORFEIT:
        return line("{} forfeited, which leaves {}.", names[game.forfeited[-1]], who)
    if outcome.reason is Reason.GOAL:
        return line("{} was first to win {}.", who, counted(game.rules.target, game.rules.goal.removesuffix("s")))
    if outcome.reason is Reason.SHED:
        drunkard = names[game.counts.index(max(game.counts))]
        return line("{} was first to get rid of every card. {}, left holding the most, is the drunkard!", who, drunkard)
    if outcome.reason is Reason.ALL_CARDS and game.forfeited:
        return line("{} is the last one with cards.", who)
    return line(_WHY[outcome.reason], who)


def _last_moments(match: Match, game: Game, outcome: Outcome, names: Names) -> Iterator[Line]:
    if match.abandoned:
        yield line("🤖 This game had waited too long, so I played it out.")
    yield from timed_out(match, names)
    if game.battle and outcome.reason not in (Reason.FORFEIT, Reason.ENDLESS):
        yield BLANK
        yield from story.skipped(game, names)
        first, *rest = story.battle_lines(game.battle, game.rules, names)
        yield ("The last battle: ", *first)
        yield from rest


def _figures(game: Game, outcome: Outcome, names: Names) -> Iterator[Line]:
    figures = [counted(game.battles, "battle"), counted(game.wars, "war")]
    if game.biggest_war:
        taker = names[game.biggest_wars.index(game.biggest_war)]
        figures.append(f"biggest war: {game.biggest_war} cards, to {taker}")
    yield ("📊 " + " · ".join(figures),)
    if outcome.winner is not None and outcome.reason is not Reason.FORFEIT and game.rules.goal is not Goal.SHED:
        name, lowest, dealt = names[outcome.winner], game.lowest[outcome.winner], game.history[0].counts[outcome.winner]
        if lowest >= dealt:
            yield line("📈 No comeback needed: {} never fell below {}.", name, counted(dealt, "card"))
        else:
            yield line("📈 Greatest comeback: {} won after being down to {}.", name, counted(lowest, "card"))


def _score(match: Match, names: Names) -> Iterator[Line]:
    if match.score:
        first, second, draws = match.score
        drawn = f", with {counted(draws, 'draw')}" if draws else ""
        yield line(
            "🥊 Head to head: {} {}, {} {}{}.", names[0], Strong(str(first)), names[1], Strong(str(second)), drawn
        )


def _next_in_tournament(match: Match, outcome: Outcome) -> Iterator[Line]:
    if match.rounds_left and outcome.winner is None:
        yield line("A knockout needs a winner, so this match is dealt again.")
    elif match.rounds_left > 1:
        yield line("The winner's next match starts by itself.")
