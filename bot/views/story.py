"""Tells what has just happened: the battles skipped, the ceremony of a war, and each seat's part in it."""

from collections.abc import Iterator, Sequence

from bot.cards import Card, Rank
from bot.chat import Line
from bot.games import Ace, Battle, Game, Goal, Phase, Play, Rules
from bot.views.cards import rank_name, rank_plural
from bot.views.messages import Message, comma_separated, joined, line, plural, text
from bot.views.picture import chant, repeated_war
from bot.views.rules import prized_ranks

# Cards named on one seat's line; a table has room for fewer.
_MOST_CARDS, _MOST_CARDS_AT_TABLE = 6, 3

_WAR_WON = {
    1: Message("💥 Battle {number} · The war is won!"),
    2: Message("🔥🔥 Battle {number} · The double war is won!"),
    3: Message("🔥🔥 Battle {number} · The triple war is won!"),
}
_LONG_WAR_WON = Message("🔥🔥 Battle {number} · The {ties}-fold war is won!")


def shout(game: Game, ties: int) -> str:
    if ties > 1:
        # Translators: {shout} is "DOUBLE WAR!" or the like.
        return text("🔥🔥 Battle {number} · {shout} 🔥🔥", number=game.battles, shout=repeated_war(ties))
    if game.battle and game.battle.forced:
        return text("⚔️ Battle {number} · THIS MEANS WAR!", number=game.battles)
    return text("⚔️ Battle {number} · A TIE! THIS MEANS WAR!", number=game.battles)


def headline(game: Game) -> str:
    """Between battles."""
    if not (battle := game.battle):
        return text("🃏 The cards are dealt")
    if battle.winner is None:
        return text("🃏 Battle {number} · Nobody takes it", number=battle.number)
    if battle.war:
        ties = max(len(battle.rounds) - 1, 1)
        return _WAR_WON.get(ties, _LONG_WAR_WON).text(number=battle.number, ties=ties)
    if card := next(play.up for play in battle.rounds[0] if play.seat == battle.winner):
        # Translators: {rank} is a word with the context "rank", such as "queen".
        return text("🃏 Battle {number} · The {rank} takes it", number=battle.number, rank=rank_name(card.rank))
    return text("🃏 Battle {number} · Won by a forfeit", number=battle.number)


def skipped(game: Game) -> Iterator[Line]:
    if not game.skipped or (battles := game.skipped.battles) < 2:
        return
    yield joined(
        [plural("⏩ {count} battle flew by.", "⏩ {count} battles flew by.", battles), *_lead_moved(game)], " "
    )


def _lead_moved(game: Game) -> Iterator[Line]:
    """Where it is cards that decide the game."""
    if game.outcome or game.scores or not game.skipped:
        return
    (old, was), (leader, margin) = _lead(game, game.skipped.counts), _lead(game, game.counts)
    if not was or (margin == was and leader == old):
        return
    if not margin:
        yield line("The lead is gone.")
    elif leader != old:
        yield line("The lead changed hands!")
    elif margin > was:
        yield plural("The lead grew to {count} card.", "The lead grew to {count} cards.", margin)
    else:
        yield plural("The lead shrank to {count} card.", "The lead shrank to {count} cards.", margin)


def _lead(game: Game, counts: Sequence[int]) -> tuple[int, int]:
    """Who leads, and by how many cards."""
    first, second, *_ = sorted(game.playing, key=counts.__getitem__, reverse=game.rules.goal is not Goal.SHED)
    return first, abs(counts[first] - counts[second])


def battle_lines(game: Game) -> Iterator[Line]:
    """What concerns the whole table."""
    if not (battle := game.battle):
        return
    if len(battle.rounds) > 1:
        yield from _ceremony(battle.rounds[-1])
    if game.phase is Phase.TIE:
        yield from _call_to_war(game, battle)
    if battle.returned:
        yield line("Nobody can win it, so the cards go back.")
    if battle.underdog:
        yield line("🐶 An underdog was hiding face down, and turns the war round!")


def _ceremony(plays: Sequence[Play]) -> Iterator[Line]:
    laid = [len(play.down) for play in plays]
    beats = []
    if most := max(laid, default=0):
        if min(laid) == most:
            # Translators: {chant} is "I / de / clare".
            down = Message("*{chant}* … {count} card down each …", "*{chant}* … {count} cards down each …")
        else:
            down = Message("*{chant}* … up to {count} card down …", "*{chant}* … up to {count} cards down …")
        beats.append(down.line(chant=joined(chant(most), " / "), count=most))
    if any(play.up for play in plays):
        beats.append(line("*WAR!*"))
    if beats:
        yield joined(beats, " ")


def _call_to_war(game: Game, battle: Battle) -> Iterator[Line]:
    """Who fights and why, and for what."""
    if battle.forced and game.rules.auto_war and len(battle.rounds) == 1:
        # Translators: {ranks} is a word with the context "rank", such as "queens".
        yield line("By these rules, {ranks} mean war for everybody.", ranks=rank_plural(game.rules.auto_war))
    elif len(battle.rounds[0]) > 2 and set(game.fighters) <= set(battle.tied):
        yield line("Those who tied for the best card fight.")
    elif len(battle.rounds[0]) > 2:
        yield line("A tie for the best card means that everybody fights.")
    if len(battle.rounds) > 1:
        yield plural("*Tied again! {count} card at stake.*", "*Tied again! {count} cards at stake.*", game.stake)
    else:
        yield plural("*{count} card at stake.*", "*{count} cards at stake.*", game.stake)


def deeds(game: Game, seat: int) -> Iterator[Line]:
    """One seat's part in the battle, as clauses that follow its name."""
    if not (battle := game.battle):
        return
    most = _MOST_CARDS if game.seats == 2 else _MOST_CARDS_AT_TABLE
    plays = [play for plays in battle.rounds for play in plays if play.seat == seat]
    yield from _turned(plays, most)
    if game.phase is Phase.TIE and game.seats > 2 and seat in battle.tied and not battle.forced:
        # Translators: this and the next few are said of a player, and stand under their name.
        yield line("*tied*")
    if seat in battle.ran_out:
        yield line("too few cards for the war")
    if seat == battle.winner:
        yield _winnings(battle)
    elif battle.winner is not None and (lost := [card for play in plays for card in play.down if card]):
        yield _losses(lost, game.rules, most)


def _turned(plays: Sequence[Play], most: int) -> Iterator[Line]:
    cards = [
        line("{card} (last card!)", card=play.up) if play.stands else (play.up,)
        for play in plays
        if play.up and not play.again
    ]
    if len(cards) > 1:
        yield line("turns {earlier}, then {card}", earlier=comma_separated(cards[-most:-1]), card=cards[-1])
    elif cards:
        yield line("turns {card}", card=cards[0])


def _winnings(battle: Battle) -> Line:
    if battle.war:
        return plural("💥 *wins the war*: {count} card", "💥 *wins the war*: {count} cards", battle.taken)
    if battle.taken == 2:
        # Translators: both cards.
        return line("*takes both*")
    return plural("*takes {count} card*", "*takes {count} cards*", battle.taken)


def _losses(lost: Sequence[Card], rules: Rules, most: int) -> Line:
    """Face-down cards, best first, with a gasp for a fine one."""
    low_ace = Rank.ACE if rules.ace is Ace.LOW else None
    best = sorted(lost, key=lambda card: 1 if card.rank is low_ace else card.rank, reverse=not rules.low_wins)
    cards = joined(best[:most], " ")
    if (more := len(best) - most) > 0:
        cards = plural("{cards} and {count} more", "{cards} and {count} more", more, cards=cards)
    loss = line("loses {cards} face down", cards=cards)
    return ("😱 ", *loss) if best[0].rank in prized_ranks(rules) else loss
