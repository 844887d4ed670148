"""The board of a finished game."""

from collections.abc import Iterator

from bot.chat import Code, Line, Strong, Tone, View
from bot.games import LIVE_BATTLE_LIMIT, Game, Goal, Outcome, Reason, verify_code
from bot.records import Match, Mode
from bot.views import story
from bot.views.board import names_of, picture, seat_lines, timed_out
from bot.views.buttons import Verb, row
from bot.views.match_info import id_line, unranked_lines
from bot.views.mechanics import views_of
from bot.views.mechanics.interface import BoardParts
from bot.views.messages import BLANK, Message, joined, line, listed, plural, text
from bot.views.names import Names

LONGEST_CODE = 150

_REASONS = {
    # Translators: in the reasons for a game's end, {who} is the winner, or the list of those who drew.
    Reason.ALL_CARDS: Message("{who} has won every card."),
    Reason.MOST_CARDS: Message("{who} has won the most cards."),
    Reason.RAN_OUT: Message("{who} is the only one with cards enough to finish the war."),
    Reason.BATTLE_LIMIT: Message("{who} was ahead at the limit of {limit} battles."),
    Reason.LAST_CARDS_TIED: Message("{who} tied on their very last cards."),
    Reason.RAN_OUT_TOGETHER: Message("{who} ran out of cards in the same war."),
    Reason.RAN_OUT_DRAW: Message("A war ran out of cards, which by these rules is a draw between {who}."),
    Reason.EQUAL_CARDS: Message("{who} have won the same number of cards."),
    Reason.SHED_TOGETHER: Message("{who} got rid of their last cards together."),
    Reason.BATTLE_LIMIT_DRAW: Message("{who} were level at the limit of {limit} battles."),
    Reason.ENDLESS: Message("The cards came round to the very same order, so {who} would have played for ever."),
}
_WARS_REACHED = Message("{who} was first to win {count} war.", "{who} was first to win {count} wars.")
_BATTLES_REACHED = Message("{who} was first to win {count} battle.", "{who} was first to win {count} battles.")


def result(match: Match, game: Game, outcome: Outcome) -> View:
    names = names_of(match)
    parts = views_of(game.rules).board_parts(game, names)
    return View(
        title=title(match, outcome, names),
        lines=(
            reason(game, outcome, names),
            *_last_moments(match, game, outcome, names, parts),
            BLANK,
            *seat_lines(match, game, names, parts),
            BLANK,
            _figures(game, names),
            *_comeback(game, outcome, names),
            *_head_to_head(match, names),
            *unranked_lines(match.unranked),
            *_next_in_tournament(match, outcome),
        ),
        small_print=(*story.last_war(game, names), id_line(match), _how_to_verify(game)),
        buttons=() if match.mode is Mode.KNOCKOUT else (row(Verb.REMATCH, target=match.id, step=game.step),),
        picture=picture(match, game, names),
        pings=tuple(match.pings),
        tone=Tone.OVER,
    )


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


def _last_moments(match: Match, game: Game, outcome: Outcome, names: Names, parts: BoardParts) -> Iterator[Line]:
    if match.abandoned:
        yield line("🤖 This game had waited too long, so I played it out.")
    yield from timed_out(match, names)
    if game.battle and outcome.reason not in (Reason.FORFEIT, Reason.ENDLESS):
        yield BLANK
        yield from story.skipped(game, names)
        first, *rest = *parts.before_battle, *story.battle_lines(game.battle, game.rules, names)
        yield line("The last battle: {sentence}", sentence=first)
        yield from rest


def _figures(game: Game, names: Names) -> Line:
    figures = [
        plural("📊 {count} battle", "📊 {count} battles", game.battles),
        plural("{count} war", "{count} wars", game.wars),
    ]
    if cards := game.biggest_war:
        name = names[game.biggest_wars.index(cards)]
        figures.append(
            plural("biggest war: {count} card, to {name}", "biggest war: {count} cards, to {name}", cards, name=name)
        )
    return joined(figures, " · ")


def _comeback(game: Game, outcome: Outcome, names: Names) -> Iterator[Line]:
    if outcome.winner is None or outcome.reason is Reason.FORFEIT or game.rules.goal is Goal.SHED:
        return
    name, lowest, dealt = names[outcome.winner], game.lowest[outcome.winner], game.history[0].counts[outcome.winner]
    if lowest >= dealt:
        yield plural(
            "📈 No comeback needed: {name} never fell below {count} card.",
            "📈 No comeback needed: {name} never fell below {count} cards.",
            dealt,
            name=name,
        )
    else:
        yield plural(
            "📈 Greatest comeback: {name} won after being down to {count} card.",
            "📈 Greatest comeback: {name} won after being down to {count} cards.",
            lowest,
            name=name,
        )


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


def _how_to_verify(game: Game) -> Line:
    code = verify_code(game)
    if len(code) > LONGEST_CODE:
        return line("To check the deal: `/war verify`")
    command = Code(f"warbot verify {code}")
    return line("To check the deal: `/war verify` or {command}", command=command)
