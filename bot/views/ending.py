"""The board of a finished game."""

from collections.abc import Iterator

from bot.chat import Button, Line, Strong, Tone, View
from bot.games import LIVE_BATTLE_LIMIT, Game, Goal, Outcome, Reason
from bot.records import Match, Mode
from bot.views import story
from bot.views.board import names_of, parts_of, picture, titled
from bot.views.buttons import Verb, row
from bot.views.match_info import cut_lines, id_line, round_lines, unranked_lines
from bot.views.messages import Message, comma_separated, joined, line, listed, plural, text
from bot.views.names import Names
from bot.views.paragraphs import paragraphs
from bot.views.seats import seat_lines
from bot.views.times import moment
from bot.views.tips import tip_lines

_COMEBACK = 3  # from one in this many of the cards dealt, or fewer

_REASONS = {
    # Translators: in the reasons for a game's end, {who} is the winner, or the list of those who drew.
    Reason.ALL_CARDS: Message("{who} has won every card."),
    Reason.MOST_CARDS: Message("{who} has won the most cards."),
    Reason.MOST_POINTS: Message("{who} has the most points."),
    Reason.RAN_OUT: Message("{who} is the only one with cards enough to finish the war."),
    Reason.BATTLE_LIMIT: Message("{who} was ahead at the limit of {limit} battles."),
    Reason.LAST_CARDS_TIED: Message("{who} tied on their very last cards."),
    Reason.RAN_OUT_TOGETHER: Message("{who} ran out of cards in the same war."),
    Reason.RAN_OUT_DRAW: Message("A war ran out of cards, which by these rules is a draw between {who}."),
    Reason.EQUAL_CARDS: Message("{who} have won the same number of cards."),
    Reason.EQUAL_POINTS: Message("{who} have the same number of points."),
    Reason.SHED_TOGETHER: Message("{who} got rid of their last cards together."),
    Reason.BATTLE_LIMIT_DRAW: Message("{who} were level at the limit of {limit} battles."),
    Reason.ENDLESS: Message("The cards came round to the very same order, so {who} would have played for ever."),
}
_WARS_REACHED = Message("{who} was first to win {count} war.", "{who} was first to win {count} wars.")
_BATTLES_REACHED = Message("{who} was first to win {count} battle.", "{who} was first to win {count} battles.")


def result(match: Match, game: Game, outcome: Outcome) -> View:
    names, parts = names_of(match), parts_of(game)
    heading, opening = titled(match, title(match, outcome, names))
    return View(
        title=heading,
        lines=paragraphs(
            [*opening, *round_lines(match), *_why(match, game, outcome, names)],
            [*_last_moments(game, outcome), *parts.news, *seat_lines(match, game, names, parts)],
            [
                *_figures(game),
                *_comeback(game, outcome),
                *_ratings(match, names),
                *_head_to_head(match, names),
                *_daily_result(match, game),
                *cut_lines(match),
                *unranked_lines(match.unranked),
                *_next_in_tournament(match, outcome),
            ],
            tip_lines(match),
        ),
        small_print=(id_line(match),),
        buttons=_buttons(match, game),
        picture=picture(match, game, names),
        pings=tuple(match.pings),
        tone=Tone.OVER,
    )


def _buttons(match: Match, game: Game) -> tuple[tuple[Button, ...], ...]:
    if match.mode is Mode.KNOCKOUT or (match.mode is Mode.DAILY and game.forfeited):
        return ()
    return (row(Verb.SHARE if match.mode is Mode.DAILY else Verb.REMATCH, target=match.id, step=game.step),)


def title(match: Match, outcome: Outcome, names: Names) -> str:
    if outcome.winner is None:
        return text("🤝 It's a draw")
    if match.rounds_left == 1:
        return text("🏆 {name} wins the tournament!", name=names[outcome.winner])
    return text("🏆 {name} wins!", name=names[outcome.winner])


def reason(game: Game, outcome: Outcome, names: Names) -> Line:
    who = listed(Strong(names[seat]) for seat in (outcome.drawn if outcome.winner is None else (outcome.winner,)))
    if outcome.reason is Reason.FORFEIT:
        return line("{name} forfeited, which leaves {who}.", name=names[game.forfeited[-1]], who=who)
    if outcome.reason is Reason.GOAL:
        reached = _WARS_REACHED if game.rules.goal is Goal.WARS else _BATTLES_REACHED
        return reached.line(who=who, count=game.rules.target)
    if outcome.reason is Reason.SHED:
        return line(
            "{who} was first to get rid of every card. {name}, left holding the most, is the drunkard!",
            who=who,
            name=names[game.counts.index(max(game.counts))],
        )
    if outcome.reason is Reason.ALL_CARDS and game.forfeited:
        return line("{who} is the last one with cards.", who=who)
    return _REASONS[outcome.reason].line(who=who, limit=LIVE_BATTLE_LIMIT)


def _why(match: Match, game: Game, outcome: Outcome, names: Names) -> Iterator[Line]:
    if match.no_show:
        yield line("⏰ {name} pressed nothing before time ran out, and so forfeits.", name=names[game.forfeited[-1]])
    elif not match.day:
        yield reason(game, outcome, names)
    if match.abandoned:
        yield line("🤖 This game had waited too long, so I played it out.")


def _last_moments(game: Game, outcome: Outcome) -> Iterator[Line]:
    if game.battle and outcome.reason not in (Reason.FORFEIT, Reason.ENDLESS):
        yield from story.skipped(game)
        yield from story.battle_lines(game)


def _figures(game: Game) -> Iterator[Line]:
    if not game.battle:
        return
    figures = [plural("📊 {count} battle", "📊 {count} battles", game.battles)]
    if game.wars:
        figures.append(plural("{count} war", "{count} wars", game.wars))
    if sum(game.wars_won) > 1:
        figures.append(plural("biggest war: {count} card", "biggest war: {count} cards", game.biggest_war))
    yield joined(figures, " · ")


def _comeback(game: Game, outcome: Outcome) -> Iterator[Line]:
    """Only from far behind, in a game that cards decided."""
    if outcome.winner is None or outcome.reason not in (Reason.ALL_CARDS, Reason.RAN_OUT):
        return
    lowest, dealt = game.lowest[outcome.winner], game.history[0].counts[outcome.winner]
    if lowest * _COMEBACK <= dealt:
        yield plural("📈 A comeback from just {count} card!", "📈 A comeback from just {count} cards!", lowest)


def _signed(change: int) -> str:
    return f"{change:+}" if change else "0"


def _ratings(match: Match, names: Names) -> Iterator[Line]:
    changes = [
        # Translators: {change} is a number with its sign.
        line("{name} *{rating}* ({change})", name=name, rating=after, change=_signed(after - before))
        for name, (before, after) in zip(names, match.ratings, strict=False)
    ]
    if changes:
        yield line("📈 Ratings: {changes}.", changes=comma_separated(changes))


def _daily_result(match: Match, game: Game) -> Iterator[Line]:
    if not match.day:
        return
    if game.scores and not game.forfeited:
        yield line("Your score: *{score}*, your points less mine.", score=_signed(game.scores[0] - game.scores[1]))
    if match.run > 1:
        yield plural("🔥 A run of {count} day", "🔥 A run of {count} days", match.run)
    yield line("Next deal: {time}", time=moment(match.ends_at))


def _head_to_head(match: Match, names: Names) -> Iterator[Line]:
    if not match.score:
        return
    wins, rival_wins, draws = match.score
    if draws:
        score = Message(
            "🥊 Head to head: {name} *{wins}*, {rival} *{rival_wins}*, with {count} draw.",
            "🥊 Head to head: {name} *{wins}*, {rival} *{rival_wins}*, with {count} draws.",
        )
    else:
        score = Message("🥊 Head to head: {name} *{wins}*, {rival} *{rival_wins}*.")
    yield score.line(name=names[0], wins=wins, rival=names[1], rival_wins=rival_wins, count=draws)


def _next_in_tournament(match: Match, outcome: Outcome) -> Iterator[Line]:
    if match.rounds_left and outcome.winner is None:
        yield line("A knockout needs a winner, so this match is dealt again.")
    elif match.rounds_left > 1:
        yield line("The winner's next match starts by itself.")
