"""What everybody may see of a game of Tactics."""

from msgspec import Struct

from bot.cards import Card, Rank, Suit
from bot.games.engine.game import Game, Phase
from bot.games.engine.rules import Ties
from bot.games.mechanics.tactics.battles import highest, rules_of, state_of

_SUITS = (Suit.SPADES, Suit.HEARTS, Suit.CLUBS, Suit.DIAMONDS)  # by seat


class TacticsBattle(Struct, frozen=True):
    """A finished battle."""

    number: int
    prize: int
    stake: int
    """The prize, and those that ties left on the table before it."""
    cards: tuple[Card | None, ...]
    """By seat; None for one that had forfeited."""
    taker: int | None
    tied: tuple[int, ...]
    """The seats that tied for highest, when there is no taker."""
    war: bool
    """The tie left the stake on the table. Any other tie gives it to nobody."""


class TacticsView(Struct, frozen=True):
    """Everything that a board shows. Prizes and stakes are in points."""

    prize: int | None
    """The one being picked for, or just tied over; None at the end."""
    stake: int
    points: tuple[int, ...]
    hands: tuple[tuple[Card, ...], ...]
    """By seat, lowest first, with any card that is picked and not yet shown. Empty after a forfeit."""
    prizes_left: tuple[int, ...]
    """Those not yet turned, lowest first."""
    picked: tuple[int, ...]
    """The seats that have picked for `prize`."""
    battles: tuple[TacticsBattle, ...]
    """Oldest first. The last card plays itself, so the game's last move can add two."""
    takers: tuple[int | None, ...]
    """Who has each prize, from the one worth 1 up; None if nobody has."""

    @property
    def last_battle(self) -> TacticsBattle | None:
        """None before the first picks are shown."""
        return self.battles[-1] if self.battles else None


def rank_of(value: int) -> Rank:
    """The rank that is worth `value`: the ace is 1."""
    return Rank.ACE if value == 1 else Rank(value)


def value_of(card: Card) -> int:
    """What a card is worth, from 1 for an ace to 13."""
    return 1 if card.rank is Rank.ACE else card.rank.value


def card_for(seat: int, value: int) -> Card:
    """The card of that value in a seat's suit."""
    return Card(rank_of(value), _SUITS[seat])


def view_of(game: Game) -> TacticsView:
    """The public facts of `game`."""
    state, battles = state_of(game), _battles(game)
    choosing = game.playing if game.phase is Phase.CHOICE else ()
    return TacticsView(
        prize=None if game.outcome else state.prizes[game.battles - 1],
        stake=state.stake,
        points=state.points,
        hands=tuple(
            tuple(card_for(seat, value) for value in hand) if seat in game.playing else ()
            for seat, hand in enumerate(game.stacks)
        ),
        prizes_left=tuple(sorted(state.prizes[game.battles :])),
        picked=tuple(seat for seat in choosing if seat not in game.waiting_for),
        battles=battles,
        takers=_takers(battles, len(state.prizes)),
    )


def _battles(game: Game) -> tuple[TacticsBattle, ...]:
    state, battles, carried = state_of(game), [], 0
    for number, (prize, picks) in enumerate(zip(state.prizes, state.played, strict=False), 1):
        leaders, stake = highest(picks), carried + prize
        taker, tied = (leaders[0], ()) if len(leaders) == 1 else (None, leaders)
        war = bool(tied) and rules_of(game).ties is Ties.WAR and number < len(state.prizes)
        cards = tuple(card_for(seat, value) if value else None for seat, value in enumerate(picks))
        battles.append(TacticsBattle(number, prize, stake, cards, taker, tied, war))
        carried = stake if war else 0
    return tuple(battles)


def _takers(battles: tuple[TacticsBattle, ...], prizes: int) -> tuple[int | None, ...]:
    takers: list[int | None] = [None] * prizes
    taker = None
    for battle in reversed(battles):  # A prize that went to war goes with the next one.
        takers[battle.prize - 1] = taker = taker if battle.war else battle.taker
    return tuple(takers)
