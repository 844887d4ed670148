"""A war, beat by beat: what is said, and what each seat lays."""

from bot.chat import Column
from bot.games import Battle, Play, Rules
from bot.views.messages import Message, Word, text
from bot.views.rules import prized_ranks

FACE_DOWN = "?"
MOST_COLUMNS = 13  # a classic triple war, or the longest single round

_CHANTS = (
    (),
    # Translators: the start of the shout "I declare war!", a beat for each card laid face down. "WAR!" follows.
    (Word("the only beat", "I declare"),),
    (Word("beat 1 of 2", "I"), Word("beat 2 of 2", "declare")),
    (Word("beat 1 of 3", "I"), Word("beat 2 of 3", "de"), Word("beat 3 of 3", "clare")),
)
_REPEATED_WARS = {2: Message("DOUBLE WAR!"), 3: Message("TRIPLE WAR!")}
_LONG_WAR = Message("{ties}-FOLD WAR!")


def chant(down_count: int) -> tuple[str, ...]:
    """One beat for each card laid face down. Past three, the players count up to the words: 1, 2, I, de, clare."""
    words = [word.text() for word in _CHANTS[min(down_count, 3)]]
    return (*(str(beat + 1) for beat in range(down_count - len(words))), *words)


def repeated_war(ties: int) -> str:
    """The shout for a war that has tied again."""
    return _REPEATED_WARS.get(ties, _LONG_WAR).text(ties=ties)


def columns_of(battle: Battle) -> tuple[Column, ...]:
    """A column for each beat of a war, as far back as a picture has room for."""
    # Translators: stands over the cards that tied, in the picture. There is room for about six letters.
    tie = Column(text("tie"))
    columns = [Column() if battle.forced else tie]
    for plays in battle.rounds[1:-1]:
        columns += [Column(down=True)] * _most_down(plays) + [tie]
    columns += [Column(call, down=True) for call in chant(_most_down(battle.rounds[-1]))]
    return (*columns, Column(text("WAR!")))[-MOST_COLUMNS:]


def row_of(battle: Battle, seat: int) -> tuple[str, ...]:
    """The seat's card for each of `columns_of(battle)`; nothing if it stayed out of the war."""
    row: list[str] = []
    for plays in battle.rounds:
        play = next((play for play in plays if play.seat == seat), Play(seat, (), None))
        if play.again and row:
            # A last card that stands moves along, to lie beside the cards that it now fights.
            row[-1] = ""
        down = [str(card or FACE_DOWN) for card in play.down]
        row += down + [""] * (_most_down(plays) - len(down)) + [str(play.up or "")]
    fought = any(play.seat == seat for plays in battle.rounds[1:] for play in plays)
    row = row[-MOST_COLUMNS:]
    return tuple(row) if fought and any(row) else ()


def opening_card(battle: Battle, seat: int) -> tuple[str, ...]:
    return tuple(str(play.up) for play in battle.rounds[0] if play.seat == seat and play.up)


def cards_in_war(battle: Battle, seat: int) -> tuple[str, ...]:
    return row_of(battle, seat) or opening_card(battle, seat)


def fine_cards_down(rules: Rules, cards: tuple[str, ...], columns: tuple[Column, ...]) -> tuple[int, ...]:
    """Which of a seat's `cards_in_war` are of the best ranks, and were laid face down."""
    if len(cards) < len(columns):
        return ()
    fine = tuple(rank.symbol for rank in prized_ranks(rules))
    return tuple(beat for beat, card in enumerate(cards) if columns[beat].down and card.startswith(fine))


def _most_down(plays: tuple[Play, ...]) -> int:
    return max((len(play.down) for play in plays), default=0)
