"""Tells what has just happened: the battles skipped, the cards turned, and the ceremony of a war."""

from collections.abc import Iterator, Sequence

from bot.cards import Card, Rank
from bot.chat import Line, Strong
from bot.games import Ace, Battle, Game, Goal, Play, Rules
from bot.views.picture import chant
from bot.views.rules import prized_ranks
from bot.views.text import counted, joined, line, listed

Names = Sequence[str]

MOST_CAPTURED = 8  # cards named; the rest are counted
MOST_STEALS = 3


def war_name(battle: Battle, *, pending: bool) -> str:
    depth = len(battle.rounds) - (not pending)
    return {2: "double war", 3: "triple war"}.get(depth, "war" if depth < 2 else f"{depth}-fold war")


def skipped(game: Game, names: Names) -> Iterator[Line]:
    if game.skipped and game.skipped.battles:
        sign = -1 if game.rules.goal is Goal.SHED else 1
        before, now = (_lead(counts, game.playing, sign) for counts in (game.skipped.counts, game.counts))
        battles = counted(game.skipped.battles, "battle")
        yield line("⏩ {} flew by{}", battles, "." if game.outcome else f": {_lead_moved(before, now, names)}.")


def _lead(counts: Sequence[int], seats: Sequence[int], sign: int) -> tuple[int, int]:
    """Who leads, and by how many cards."""
    order = sorted(seats, key=lambda seat: -sign * counts[seat])
    return (order[0], abs(counts[order[0]] - counts[order[1]])) if len(order) > 1 else (0, 0)


def _lead_moved(before: tuple[int, int], now: tuple[int, int], names: Names) -> str:
    (old, was), (leader, margin) = before, now
    name, cards = names[leader], counted(margin, "card")
    if not margin:
        return f"{names[old]}'s lead of {was} is gone" if was else "still nobody is ahead of the rest"
    if not was:
        return f"{name} went ahead by {cards}"
    if leader != old:
        return f"{name} took the lead from {names[old]}, by {cards}"
    if margin == was:
        return f"{name} still leads by {cards}"
    return f"{name}'s lead {'grew' if margin > was else 'shrank'} from {was} to {cards}"


def battle_lines(battle: Battle, rules: Rules, names: Names) -> Iterator[Line]:
    yield from _steals(battle, names)
    opening, *war = battle.rounds
    if turned := _turned(opening, names):
        yield (*turned, ".")
    if battle.forced:
        yield line("That card means war for everybody!")
    if len(war) > 1:
        ties = [_cards([play.up for play in plays if play.up]) for plays in war[-4:-1]]
        yield line("Then {}: tied again!", joined(ties, ", then "))
    if war:
        yield from _ceremony(war[-1], names)
    if battle.ran_out:
        yield line("{} ran out of cards for the war.", listed(names[seat] for seat in battle.ran_out))
    yield from _spoils(battle, rules, names)


def _steals(battle: Battle, names: Names) -> Iterator[Line]:
    if (earlier := len(battle.steals) - MOST_STEALS) > 0:
        yield line("💰 After {}:", counted(earlier, "other steal"))
    for steal in battle.steals[-MOST_STEALS:]:
        thief, size = Strong(names[steal.thief]), counted(steal.size, "card")
        yield line("💰 {} steals {}'s pile of {} with {}!", thief, names[steal.victim], size, steal.card)
    for steal in battle.foiled[-MOST_STEALS:]:
        yield line("🛡️ {} tried to steal {}'s pile, and failed.", names[steal.thief], names[steal.victim])


def _turned(plays: Sequence[Play], names: Names) -> Line:
    verb = " turns " if len(plays) <= 2 else " "
    return joined(
        (names[play.seat], " stands on " if play.again else verb, play.up, *((" (last card!)",) if play.stands else ()))
        for play in plays
        if play.up
    )


def _ceremony(plays: Sequence[Play], names: Names) -> Iterator[Line]:
    laid = [len(play.down) for play in plays]
    if most := max(laid, default=0):
        each = "each" if min(laid) == most else "from those who can"
        yield (Strong(" / ".join(filter(None, chant(most)))), f" … {counted(most, 'card')} face down {each} …")
    if turned := _turned(plays, names):
        yield line("*WAR!* {}.", turned)


def _spoils(battle: Battle, rules: Rules, names: Names) -> Iterator[Line]:
    if battle.returned:
        yield line("Nobody can win it, so the cards go back.")
    if battle.winner is None:
        return
    winner = Strong(names[battle.winner])
    if battle.underdog:
        yield line("🐶 An underdog was hiding face down, and turns the war round!")
    if battle.war:
        captured = _captured(battle, rules)
        prize = line(", capturing {} face down", _best(captured)) if captured else ()
        yield line("{} takes all {}{}.", winner, counted(battle.taken, "card"), prize)
        yield from _heavy_losses(captured, rules, names)
    else:
        yield line("{} takes {}.", winner, "both" if battle.taken == 2 else f"all {battle.taken}")
    if battle.dropped and len(names) > 2:
        yield line("☠️ Out of cards: {}.", listed(names[seat] for seat in battle.dropped))


def _captured(battle: Battle, rules: Rules) -> list[tuple[Card, int]]:
    """The losers' face-down cards, best first, each with its owner."""
    plays = [play for plays in battle.rounds for play in plays if play.seat != battle.winner]
    lost = [(card, play.seat) for play in plays for card in play.down if card]
    low_ace = Rank.ACE if rules.ace is Ace.LOW else None
    return sorted(lost, key=lambda one: 1 if one[0].rank is low_ace else one[0].rank, reverse=not rules.low_wins)


def _best(captured: Sequence[tuple[Card, int]], most: int = MOST_CAPTURED) -> Line:
    cards = _cards([card for card, _ in captured[:most]])
    return (*cards, f" and {len(captured) - most} more") if len(captured) > most else cards


def _heavy_losses(captured: Sequence[tuple[Card, int]], rules: Rules, names: Names) -> Iterator[Line]:
    lost: dict[int, list[Card]] = {}
    for card, seat in [one for one in captured if one[0].rank in prized_ranks(rules)][:4]:
        lost.setdefault(seat, []).append(card)
    if lost:
        losses = listed(line("{} lost {}", names[seat], _cards(cards)) for seat, cards in lost.items())
        yield line("😱 {} without a fight!", losses)


def _cards(cards: Sequence[Card]) -> Line:
    return joined(cards, " ")


def last_war(game: Game, names: Names) -> Iterator[Line]:
    """One line for whoever looked away."""
    war = game.last_war
    if not war or war.winner is None or war.number == game.battles:
        return
    tied = _cards([play.up for play in war.rounds[0] if play.up])
    final = [play.up for play in war.rounds[-1] if play.up] if len(war.rounds) > 1 else []
    captured = _captured(war, game.rules)
    yield line(
        "Last war, in battle {}: {}{}. {} took {}{}.",
        war.number,
        tied,
        (", then ", *_cards(final)) if final else (),
        names[war.winner],
        counted(war.taken, "card"),
        (", capturing ", *_best(captured, 4)) if captured else (),
    )
