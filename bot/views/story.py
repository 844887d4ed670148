"""Tells what has just happened: the battles skipped, the cards turned, and the ceremony of a war."""

from collections.abc import Iterator, Sequence

from bot.cards import Card, Rank
from bot.chat import Line
from bot.games import Ace, Battle, Game, Goal, Play, Rules
from bot.views.messages import Message, comma_separated, joined, line, listed, plural
from bot.views.names import Names
from bot.views.picture import chant
from bot.views.rules import prized_ranks

MOST_CAPTURED = 8  # cards named; the rest are counted

_TIED_AGAIN = {
    # Translators: each field holds the cards that tied in one round of a war.
    1: Message("Then {first}: tied again!"),
    2: Message("Then {first}, then {second}: tied again!"),
    3: Message("Then {first}, then {second}, then {third}: tied again!"),
}


def skipped(game: Game, names: Names) -> Iterator[Line]:
    if not game.skipped or not (battles := game.skipped.battles):
        return
    if game.outcome:
        yield plural("⏩ {count} battle flew by.", "⏩ {count} battles flew by.", battles)
        return
    sign = -1 if game.rules.goal is Goal.SHED else 1
    before, now = (_lead(counts, game.playing, sign) for counts in (game.skipped.counts, game.counts))
    change = _lead_moved(before, now, names)
    # Translators: {change} is one of the clauses about the lead, such as "Ann still leads by 2 cards".
    yield plural(
        "⏩ {count} battle flew by: {change}.", "⏩ {count} battles flew by: {change}.", battles, change=change
    )


def _lead(counts: Sequence[int], seats: Sequence[int], sign: int) -> tuple[int, int]:
    """Who leads, and by how many cards."""
    order = sorted(seats, key=lambda seat: -sign * counts[seat])
    return (order[0], abs(counts[order[0]] - counts[order[1]])) if len(order) > 1 else (0, 0)


def _lead_moved(before: tuple[int, int], now: tuple[int, int], names: Names) -> Line:
    (old, was), (leader, margin) = before, now
    if not margin and not was:
        return line("still nobody is ahead of the rest")
    if not margin:
        return line("{name}'s lead of {was} is gone", name=names[old], was=was)
    if not was:
        change = Message("{name} went ahead by {count} card", "{name} went ahead by {count} cards")
    elif leader != old:
        change = Message(
            "{name} took the lead from {rival}, by {count} card", "{name} took the lead from {rival}, by {count} cards"
        )
    elif margin == was:
        change = Message("{name} still leads by {count} card", "{name} still leads by {count} cards")
    elif margin > was:
        change = Message(
            "{name}'s lead grew from {was} to {count} card", "{name}'s lead grew from {was} to {count} cards"
        )
    else:
        change = Message(
            "{name}'s lead shrank from {was} to {count} card", "{name}'s lead shrank from {was} to {count} cards"
        )
    return change.line(name=names[leader], rival=names[old], was=was, count=margin)


def battle_lines(battle: Battle, rules: Rules, names: Names) -> Iterator[Line]:
    opening, *war = battle.rounds
    if turned := _turned(opening, names):
        # Translators: {plays} is a list such as "Ann turns 7♣, Ben turns 7♦".
        yield line("{plays}.", plays=turned)
    if battle.forced:
        yield line("That card means war for everybody!")
    if ties := [_cards_up(plays) for plays in war[-4:-1]]:
        fields = dict(zip(("first", "second", "third"), ties, strict=False))
        yield _TIED_AGAIN[len(ties)].line(**fields)
    if war:
        yield from _ceremony(war[-1], names)
    if battle.ran_out:
        yield plural(
            "{names} ran out of cards for the war.",
            "{names} ran out of cards for the war.",
            len(battle.ran_out),
            names=listed(names[seat] for seat in battle.ran_out),
        )
    yield from _result(battle, rules, names)


def _turned(plays: Sequence[Play], names: Names) -> Line:
    clauses = []
    for play in plays:
        if not play.up:
            continue
        name, card = names[play.seat], line("{card} (last card!)", card=play.up) if play.stands else play.up
        if play.again:
            # Translators: a player with no cards left fights on with the one already turned.
            clauses.append(line("{name} stands on {card}", name=name, card=card))
        elif len(plays) <= 2:
            clauses.append(line("{name} turns {card}", name=name, card=card))
        else:
            clauses.append(joined([name, card], " "))
    return comma_separated(clauses)


def _ceremony(plays: Sequence[Play], names: Names) -> Iterator[Line]:
    laid = [len(play.down) for play in plays]
    if most := max(laid, default=0):
        if min(laid) == most:
            # Translators: {chant} is "I / de / clare".
            down = Message("*{chant}* … {count} card face down each …", "*{chant}* … {count} cards face down each …")
        else:
            down = Message(
                "*{chant}* … {count} card face down from those who can …",
                "*{chant}* … {count} cards face down from those who can …",
            )
        yield down.line(chant=joined(chant(most), " / "), count=most)
    if turned := _turned(plays, names):
        yield line("*WAR!* {plays}.", plays=turned)


def _result(battle: Battle, rules: Rules, names: Names) -> Iterator[Line]:
    if battle.returned:
        yield line("Nobody can win it, so the cards go back.")
    if battle.winner is None:
        return
    name, taken = names[battle.winner], battle.taken
    if battle.underdog:
        yield line("🐶 An underdog was hiding face down, and turns the war round!")
    if battle.war and (captured := _captured(battle, rules)):
        yield plural(
            "*{name}* takes all {count} card, capturing {cards} face down.",
            "*{name}* takes all {count} cards, capturing {cards} face down.",
            taken,
            name=name,
            cards=_best(captured),
        )
        yield from _heavy_losses(captured, rules, names)
    elif battle.war:
        yield plural("*{name}* takes all {count} card.", "*{name}* takes all {count} cards.", taken, name=name)
    elif taken == 2:
        # Translators: both cards.
        yield line("*{name}* takes both.", name=name)
    else:
        yield plural("*{name}* takes all {count}.", "*{name}* takes all {count}.", taken, name=name)
    if battle.dropped and len(names) > 2:
        yield line("☠️ Out of cards: {names}.", names=listed(names[seat] for seat in battle.dropped))


def _captured(battle: Battle, rules: Rules) -> list[tuple[Card, int]]:
    """The losers' face-down cards, best first, each with its owner."""
    plays = [play for plays in battle.rounds for play in plays if play.seat != battle.winner]
    lost = [(card, play.seat) for play in plays for card in play.down if card]
    low_ace = Rank.ACE if rules.ace is Ace.LOW else None
    return sorted(lost, key=lambda one: 1 if one[0].rank is low_ace else one[0].rank, reverse=not rules.low_wins)


def _best(captured: Sequence[tuple[Card, int]], most: int = MOST_CAPTURED) -> Line:
    cards, more = joined([card for card, _ in captured[:most]], " "), len(captured) - most
    return plural("{cards} and {count} more", "{cards} and {count} more", more, cards=cards) if more > 0 else cards


def _heavy_losses(captured: Sequence[tuple[Card, int]], rules: Rules, names: Names) -> Iterator[Line]:
    lost: dict[int, list[Card]] = {}
    for card, seat in [one for one in captured if one[0].rank in prized_ranks(rules)][:4]:
        lost.setdefault(seat, []).append(card)
    losses = [{"name": (names[seat],), "cards": joined(cards, " ")} for seat, cards in lost.items()]
    if len(losses) == 1:
        yield line("😱 {name} lost {cards} without a fight!", **losses[0])
    elif losses:
        clauses = listed(line("{name} lost {cards}", **loss) for loss in losses)
        # Translators: {losses} is a list such as "Ann lost A♦ and Ben lost K♣".
        yield line("😱 {losses} without a fight!", losses=clauses)


def _cards_up(plays: Sequence[Play]) -> Line:
    return joined([play.up for play in plays if play.up], " ")


def last_war(game: Game, names: Names) -> Iterator[Line]:
    """One line for whoever looked away."""
    war = game.last_war
    if not war or war.winner is None or war.number == game.battles:
        return
    tied, final = _cards_up(war.rounds[0]), _cards_up(war.rounds[-1]) if len(war.rounds) > 1 else ()
    if final:
        fought = line("Last war, in battle {number}: {tied}, then {final}.", number=war.number, tied=tied, final=final)
    else:
        fought = line("Last war, in battle {number}: {tied}.", number=war.number, tied=tied)
    if captured := _captured(war, game.rules):
        took = Message("{name} took {count} card, capturing {cards}.", "{name} took {count} cards, capturing {cards}.")
    else:
        took = Message("{name} took {count} card.", "{name} took {count} cards.")
    yield joined([fought, took.line(name=names[war.winner], count=war.taken, cards=_best(captured, 4))], " ")
