"""From a game to its `Picture`. Only what the whole table may know is read."""

from collections.abc import Sequence

from bot.cards import Card
from bot.chat import Column, Picture, Place, Scene, Standing
from bot.games import Battle, Game, Goal, Phase, Rules
from bot.views.picture.beats import FACE_DOWN, columns_of, row_of
from bot.views.rules import prized_ranks
from bot.views.text import clipped, counted

_LONGEST_NAME = 32
_LONGEST_ALT = 1000
_WARS = {1: "war", 2: "double war", 3: "triple war"}


def picture_of(game: Game, names: Sequence[str]) -> Picture:
    """The picture of a dealt game, given its players' names by seat."""
    scene = _scene(game)
    battle = game.battle
    columns = columns_of(battle) if battle and scene is Scene.WAR else ()
    places = tuple(_place(game, scene, columns, seat, name[:_LONGEST_NAME]) for seat, name in enumerate(names))
    ties = len(battle.rounds) - (game.phase is not Phase.TIE) if battle and scene in (Scene.TIE, Scene.WAR) else 0
    headline, caption = _heading(game, ties)
    return Picture(_alt(headline, caption, places, scene), scene, headline, caption, places, columns, ties)


def _scene(game: Game) -> Scene:
    if game.phase is Phase.OVER:
        return Scene.END
    # A choice is about the piles, so they are shown even in the middle of a war.
    if game.phase is Phase.CHOICE or not game.battle:
        return Scene.BATTLE
    if len(game.battle.rounds) > 1:
        return Scene.WAR
    return Scene.TIE if game.phase is Phase.TIE else Scene.BATTLE


def _heading(game: Game, ties: int) -> tuple[str, str]:
    battle = game.battle
    if game.outcome:
        headline = "A draw" if game.outcome.winner is None else "{winner} wins!"
        return headline, f"Cards held over {counted(game.battles, 'battle')} and {counted(game.wars, 'war')}"
    if not battle:
        return "The cards are dealt", f"{counted(max(game.counts), 'card')} each"

    number, stake = f"Battle {battle.number:,}", f"{counted(game.stake, 'card')} at stake"
    war = _WARS.get(ties, f"{ties}-fold war")
    if game.phase is Phase.CHOICE:
        return "Somebody can steal!", f"{number} · {stake if game.stake else 'choices are secret'}"
    if game.phase is Phase.TIE and ties > 1:
        return f"{war.upper()}!", f"{number} · tied again · {stake}"
    if game.phase is Phase.TIE:
        return "THIS MEANS WAR!" if battle.forced else "IT’S A TIE!", f"{number} · {stake}"
    if battle.winner not in game.playing:
        return number, "The stake goes back" if battle.returned else ""
    taken = counted(battle.taken, "card")
    if ties > 1:
        return f"{war.upper()}!", f"{number} · {{winner}} takes {taken}"
    if battle.war:
        how = " by the underdog" if battle.underdog else " with a last card" * _stands(battle, battle.winner)
        return "{winner} wins the war!", f"{number} · {taken} taken{how}"
    stolen = sum(steal.size for steal in battle.steals)
    return "{winner} takes it", number + (f" · {counted(stolen, 'card')} stolen" if stolen else "")


def _place(game: Game, scene: Scene, columns: tuple[Column, ...], seat: int, name: str) -> Place:
    standing = _standing(game, seat)
    note = _note(game, seat, standing)
    if scene is Scene.END:
        history = tuple(sample.counts[seat] for sample in game.history)
        history *= 2 if len(history) == 1 else 1  # a game given up at the deal still needs two ends to its chart
        return Place(name, game.counts[seat], standing, note, history=history)
    pile, top = _pile(game, seat)
    cards, battle = _cards(game, scene, seat), game.battle
    tied = battle is not None and game.phase is Phase.TIE and seat in battle.tied
    lost = battle is not None and scene is Scene.WAR and battle.winner not in (None, seat) and len(cards) > 1
    return Place(
        name=name,
        stack=game.counts[seat] - (pile or 0),
        standing=standing,
        note=note,
        cards=cards,
        lit=tied or standing is Standing.WON,
        starred=_fine_cards_down(game.rules, cards, columns) if lost else (),
        pile=pile,
        pile_top=top,
    )


def _fine_cards_down(rules: Rules, cards: tuple[str, ...], columns: tuple[Column, ...]) -> tuple[int, ...]:
    fine = tuple(rank.symbol for rank in prized_ranks(rules))
    return tuple(beat for beat, card in enumerate(cards) if columns[beat].down and card.startswith(fine))


def _standing(game: Game, seat: int) -> Standing:
    if game.outcome and seat == game.outcome.winner:
        return Standing.WON
    if game.outcome and seat in game.outcome.drawn:
        return Standing.PLAYING
    if seat not in game.playing:
        return Standing.OUT
    if game.phase is Phase.TIE and seat in game.fighters:
        return Standing.TO_DECLARE if seat in game.waiting_for else Standing.DECLARED
    if game.phase is Phase.BETWEEN and game.battle and seat == game.battle.winner:
        return Standing.WON
    return Standing.PLAYING


def _note(game: Game, seat: int, standing: Standing) -> str:
    if seat in game.forfeited:
        return "forfeited"
    if game.outcome:
        return _score(game, seat) or counted(game.counts[seat], "card")
    if standing in (Standing.OUT, Standing.TO_DECLARE, Standing.DECLARED):
        return standing.value.replace("-", " ")
    if not game.battle:
        return ""
    if standing is Standing.WON:
        return f"takes {game.battle.taken}"
    return _deed(game.battle, seat) or _score(game, seat)


def _deed(battle: Battle, seat: int) -> str:
    if stolen := sum(steal.size for steal in battle.steals if steal.thief == seat):
        return f"stole {stolen}"
    if _stands(battle, seat):
        return "last card"
    return "robbed" if any(steal.victim == seat for steal in battle.steals) else ""


def _stands(battle: Battle, seat: int | None) -> bool:
    return any(play.stands for play in battle.rounds[-1] if play.seat == seat)


def _score(game: Game, seat: int) -> str:
    if game.rules.goal is Goal.WARS:
        return counted(game.wars_won[seat], "war")
    return counted(game.battles_won[seat], "battle") if game.rules.goal is Goal.BATTLES else ""


def _pile(game: Game, seat: int) -> tuple[int | None, str]:
    if game.rules.steal:
        pile = game.piles[seat]
        return pile.size, str(pile.top or "")
    if game.rules.goal is Goal.ONE_PASS and game.scores:
        won = game.scores[seat] if seat in game.playing else 0
        return won, FACE_DOWN if won else ""
    return None, ""


def _cards(game: Game, scene: Scene, seat: int) -> tuple[str, ...]:
    if game.phase is Phase.CHOICE:
        # Everybody holds a card, and all look alike, so that nothing tells who is choosing.
        return (FACE_DOWN,) if seat in game.fighters else ()
    if not game.battle:
        return ()
    opening = tuple(str(play.up) for play in game.battle.rounds[0] if play.seat == seat and play.up)
    return row_of(game.battle, seat) or opening if scene is Scene.WAR else opening


def _alt(headline: str, caption: str, places: tuple[Place, ...], scene: Scene) -> str:
    winner = next((place.name for place in places if place.standing is Standing.WON), "")
    sentences = [headline, ("A chart: " if scene is Scene.END else "") + caption.replace(" · ", ", ")]
    sentences = [sentence.replace("{winner}", winner) for sentence in sentences if sentence]
    sentences += [f"{place.name}: {_describe(place, scene)}" for place in places]
    alt = " ".join(sentence if sentence.endswith("!") else f"{sentence}." for sentence in sentences)
    return clipped(alt, _LONGEST_ALT)


def _describe(place: Place, scene: Scene) -> str:
    if scene is Scene.END:
        return place.note
    facts = [_spoken(card) for card in place.cards[-1:] if card] + [place.note, f"stack of {place.stack}"]
    if place.pile:
        facts.append(f"pile of {place.pile} under {_spoken(place.pile_top)}")
    return ", ".join(filter(None, facts))


def _spoken(card: str) -> str:
    return "a face-down card" if card == FACE_DOWN else Card.parse(card).name
