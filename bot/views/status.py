"""`/war status`: a game in plain sentences, for a screen reader or for whoever looked away."""

from collections.abc import Iterator, Sequence

from bot.cards import Card
from bot.chat import Line, View
from bot.games import Battle, Game, Goal, Phase, Play
from bot.games.mechanics import mechanic_of
from bot.records import Match
from bot.records.match import PastWar
from bot.views.board import names_of
from bot.views.cards import spoken
from bot.views.ending import reason
from bot.views.mechanics import views_of
from bot.views.messages import BLANK, Message, joined, line, listed, plural
from bot.views.names import Names
from bot.views.variants import title_of

_MOST_CARDS_NAMED = 8
_GOALS = {
    Goal.WARS: Message("It takes {count} war to win.", "It takes {count} wars to win."),
    Goal.BATTLES: Message("It takes {count} battle to win.", "It takes {count} battles to win."),
}
_SCORES = {
    Goal.BATTLES: Message("{name} has won {count} battle.", "{name} has won {count} battles."),
    Goal.ONE_PASS: Message("{name} has won {count} card.", "{name} has won {count} cards."),
}


def status(match: Match, seat: int) -> View:
    names, game = names_of(match), match.game
    opening = line("{variant}, with {players}.", variant=title_of(match.variant), players=listed(names))
    if not game:
        return View(lines=(opening, line("The cards aren't dealt yet: the game is still waiting for players.")))
    paragraphs = (
        [opening, *_stage(game, names), *_next_move(game, seat, names)],
        [*_holdings(game, seat, names), *views_of(game.rules).status(game, seat, names)],
        [_sentences(_battle(game.battle, names))] if game.battle else [],
        list(_wars(match, game, names)),
    )
    lines = [line for paragraph in paragraphs if paragraph for line in (BLANK, *paragraph)]
    return View(lines=tuple(_with_card_names(line) for line in lines[1:]))


def _with_card_names(spans: Line) -> Line:
    return tuple(spoken(span) if isinstance(span, Card) else span for span in spans)


def _sentences(sentences: Iterator[Line]) -> Line:
    return joined(sentences, " ")


def _stage(game: Game, names: Names) -> Iterator[Line]:
    if game.outcome:
        yield line("The game is over.")
        yield reason(game, game.outcome, names)
    elif game.rules.goal in _GOALS:
        yield _GOALS[game.rules.goal].line(count=game.rules.target)


def _next_move(game: Game, seat: int, names: Names) -> Iterator[Line]:
    others = [names[other] for other in game.waiting_for if other != seat]
    if game.outcome:
        return
    if seat not in game.playing:
        yield line("You are out, and the others play on.")
    elif game.phase is Phase.BETWEEN:
        yield line("Press *Flip* or *To next war* to play on.")
    elif game.phase is Phase.TIE:
        if seat in game.waiting_for:
            yield line("It's a tie. Press *I declare war!*")
        if others:
            waiting = Message("{names} has yet to declare war.", "{names} have yet to declare war.")
            yield waiting.line(count=len(others), names=listed(others))
    elif seat in game.waiting_for:
        yield line("The game is waiting for your choice.")
    elif mechanic_of(game.rules).hides_who_chooses:
        yield line("The game is waiting for another player's choice.")
    else:
        yield line("The game is waiting for {names}.", names=listed(others))


def _holdings(game: Game, seat: int, names: Names) -> Iterator[Line]:
    yield plural("You hold {count} card.", "You hold {count} cards.", game.counts[seat])
    for other, name in enumerate(names):
        if other == seat:
            continue
        if other in game.forfeited:
            yield line("{name} forfeited.", name=name)
        else:
            yield plural("{name} holds {count} card.", "{name} holds {count} cards.", game.counts[other], name=name)
    if game.scores and (score := _SCORES.get(game.rules.goal)):
        yield _sentences(score.line(name=names[one], count=game.scores[one]) for one in game.playing)
    if game.stake and not game.outcome:
        yield plural("{count} card is at stake.", "{count} cards are at stake.", game.stake)


def _battle(battle: Battle, names: Names) -> Iterator[Line]:
    opening, *war = battle.rounds
    if turned := _turned(opening, names):
        # Translators: {plays} is a list such as "Ann turned the Ace of Clubs and Ben turned the Two of Hearts".
        yield line("In battle {number}, {plays}.", number=battle.number, plays=turned)
    if len(war) > 1:
        yield plural("The war has gone to {count} round.", "The war has gone to {count} rounds.", len(war))
    if war and (turned := _turned(war[-1], names)):
        yield line("In the war, {plays}.", plays=turned)
    if battle.underdog:
        yield line("An underdog lay face down, and turned the war round.")
    if battle.winner is None:
        return
    yield plural("{name} took {count} card.", "{name} took {count} cards.", battle.taken, name=names[battle.winner])
    lost = [card for plays in war for play in plays if play.seat != battle.winner for card in play.down if card]
    if lost:
        best = sorted(lost, key=lambda card: card.rank, reverse=True)[:_MOST_CARDS_NAMED]
        yield line("Captured face down: {cards}.", cards=listed(best))


def _turned(plays: Sequence[Play], names: Names) -> Line:
    return listed(line("{name} turned the {card}", name=names[play.seat], card=play.up) for play in plays if play.up)


def _wars(match: Match, game: Game, names: Names) -> Iterator[Line]:
    if not game.wars:
        yield line("There has been no war.")
        return
    yield plural("There has been {count} war.", "There have been {count} wars.", game.wars)
    for name, won in zip(names, game.wars_won, strict=True):
        if won:
            yield plural("{name} has won {count} war.", "{name} has won {count} wars.", won, name=name)
    if game.biggest_war and sum(game.wars_won) > 1:
        yield plural("The biggest was for {count} card.", "The biggest was for {count} cards.", game.biggest_war)
    last = game.last_war
    yield from (_past_war(war, names) for war in match.past_wars if last and war.battle != last.number)
    if (war := last) and war.number != game.battles:
        yield joined([line("Here is the last war that was won."), *_battle(war, names)], " ")


def _past_war(war: PastWar, names: Names) -> Line:
    return plural(
        "In battle {number}, {name} won a war for {count} card with the {card}.",
        "In battle {number}, {name} won a war for {count} cards with the {card}.",
        war.taken,
        number=war.battle,
        name=names[war.winner],
        card=Card.parse(war.card),
    )
