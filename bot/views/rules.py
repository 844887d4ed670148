"""The rules in force, put into words from the `Rules` value."""

from collections.abc import Iterator

from bot.cards import Rank
from bot.games import LIVE_BATTLE_LIMIT, Ace, Fighters, Goal, Jokers, Pickup, Rules, RunOut, seat_range
from bot.games.casino import TIE_PAYS, CasinoRules

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")

# For each value, the phrase for an invitation and the sentence for the rules.
_RUN_OUT = {
    RunOut.LAST_CARD: ("", "If you run short in a war, your last card is turned up and stands for the whole war."),
    RunOut.LOSE: ("running out in a war loses", "If you have too few cards to finish a war, you lose it."),
    RunOut.SHORTEN: (
        "wars shrink to the shortest stack",
        "If someone is short in a war, everyone lays only as many cards as they can; with none left, they lose it.",
    ),
    RunOut.DRAW: ("running out in a war is a draw", "If anyone has too few cards to finish a war, it's a draw."),
}
_PICKUP = {
    Pickup.SHUFFLED: "shuffled",
    Pickup.WINNER_FIRST: "with the winner's first",
    Pickup.SEAT_ORDER: "in seat order",
    Pickup.HIGH_FIRST: "highest first",
}
_STEALING = (
    "Won cards go on your face-up pile, and you choose which lies on top. It's shuffled when your stack runs out.",
    "You see your card before you play it. If it matches the top of a rival's pile, you may steal that whole pile "
    "and draw again.",
    "A pile is safe while its owner's card matches it too. Face-down cards and your very last card can't steal.",
)


def explain(rules: Rules) -> list[str]:
    """The rules as short sentences for a newcomer, in the order that a game meets them."""
    best = "lowest" if rules.low_wins else "highest"
    return [
        f"{_deck(rules)} dealt out evenly, face down.",
        f"In each battle everyone turns their top card, and the {best} takes them all.",
        f"Aces are {rules.ace}{'' if rules.jokers is Jokers.OFF else ', jokers are highest'} and suits don't count.",
        *(f"{upset.capitalize()}." for upset in _upsets(rules)),
        *_war(rules, best),
        *_winnings(rules),
        *_ending(rules),
    ]


def explain_casino(rules: CasinoRules) -> list[str]:
    """The rules of Casino War as short sentences."""
    war = (
        "Win, and you gain one bet; tie again, and you gain two."
        if rules.bonus
        else "Win or tie, and you gain one bet."
    )
    return [
        f"You and the dealer get one card each from a fresh shoe of {_count(rules.packs, 'pack')}. Aces are high.",
        "The higher card wins even money.",
        "On a tie, surrender half your bet, or double it and go to war.",
        f"In a war the dealer burns three cards and deals one more each. {war} Lose, and you lose both bets.",
        f"A side bet that the first two cards tie pays {TIE_PAYS} to 1.",
        "Bets are even numbers of play chips.",
    ]


def prized_ranks(rules: Rules) -> tuple[Rank, ...]:
    """The high cards whose loss is worth calling out: none where low cards win, or losing cards is the aim."""
    if rules.low_wins or rules.goal is Goal.SHED:
        return ()
    return (Rank.JOKER, Rank.KING) if rules.ace is Ace.LOW else (Rank.JOKER, Rank.KING, Rank.ACE)


def differences(rules: Rules) -> list[str]:
    """Short phrases for what differs from classic War."""
    phrases = (
        rules.steal and "piles can be stolen",
        _goal_phrase(rules),
        rules.low_wins and "lowest card wins",
        rules.deck != 52 and f"{rules.deck}-card deck",
        rules.packs > 1 and _count(rules.packs, "pack"),
        rules.jokers is Jokers.ON and "jokers",
        rules.jokers is Jokers.SPLIT and f"{_count(rules.packs, 'joker')} each",
        rules.ace is Ace.LOW and "aces low",
        *_upsets(rules),
        rules.face_down == "rank" and "the tied rank is how many cards you lay",
        isinstance(rules.face_down, int) and rules.face_down != 3 and f"{_count(rules.face_down, 'card')} face down",
        _RUN_OUT[rules.run_out][0],
        rules.fighters is Fighters.TIED and "only tied players fight",
        rules.auto_war and f"{rules.auto_war.plural} force a war",
        rules.underdog and f"a face-down {rules.underdog.name.lower()} turns a lost war",
        rules.pickup is not Pickup.SHUFFLED and f"won cards go under {_PICKUP[rules.pickup]}",
    )
    return [phrase for phrase in phrases if isinstance(phrase, str) and phrase]


def _count(number: int, noun: str) -> str:
    return f"{_NUMBERS[number] if number < len(_NUMBERS) else f'{number:,}'} {noun}{'' if number == 1 else 's'}"


def _deck(rules: Rules) -> str:
    notes = [
        *([_count(rules.packs, "pack")] if rules.packs > 1 else []),
        *([f"{rules.lowest_rank.plural} and up"] if rules.lowest_rank is not Rank.TWO else []),
        *([f"with {_count(2 * rules.packs, 'joker')}"] if rules.jokers is Jokers.ON else []),
        *([f"with {_count(rules.packs, 'joker')} for each player"] if rules.jokers is Jokers.SPLIT else []),
    ]
    return f"{rules.cards} cards ({', '.join(notes)}) are" if notes else f"{rules.cards} cards are"


def _upsets(rules: Rules) -> Iterator[str]:
    if rules.low_beats_ace:
        yield f"{rules.lowest_rank.plural} beat aces"
    if rules.threes_beat_faces:
        yield "threes beat jacks, queens and kings"
    if rules.fours_beat_aces:
        yield "fours beat aces"


def _war(rules: Rules, best: str) -> Iterator[str]:
    who = "each tied player" if rules.fighters is Fighters.TIED else "everyone"
    if rules.face_down == "rank":
        lays = "lays as many cards as the tied rank, the last face up (court cards count 10, aces and jokers 11)"
    elif rules.face_down:
        lays = f"lays {_count(rules.face_down, 'card')} face down and turns one more"
    else:
        lays = "turns their next card"
    yield f"A tie for {best} is a war: {who} {lays}."
    yield f"The {best} of the new cards takes everything. Another tie means another round."
    if rules.auto_war:
        yield f"Any {rules.auto_war.name.lower()} turned at the start of a battle forces a war among everyone."
    if rules.underdog:
        yield f"The loser of a war wins it instead if they alone have any {rules.underdog.plural} face down."
    if rules.face_down or rules.goal is not Goal.ONE_PASS:  # Otherwise nobody is short before the pass ends.
        yield _RUN_OUT[rules.run_out][1]


def _winnings(rules: Rules) -> Iterator[str]:
    if rules.steal:
        yield from _STEALING
    elif rules.goal is Goal.ONE_PASS:
        yield "Won cards are set aside. If the last cards tie, everyone takes back their own."
    else:
        yield f"Won cards go under your stack, {_PICKUP[rules.pickup]}."


def _goal_phrase(rules: Rules) -> str:
    return {
        Goal.ALL_CARDS: "",
        Goal.WARS: f"first to win {_count(rules.target, 'war')}",
        Goal.BATTLES: f"first to win {_count(rules.target, 'battle')}",
        Goal.ONE_PASS: "once through the deck",
        Goal.SHED: "first out of cards wins",
    }[rules.goal]


def _ending(rules: Rules) -> Iterator[str]:
    if rules.goal is Goal.ONE_PASS:
        yield "After one pass through the deck, whoever has most cards wins."
        return
    if rules.goal is Goal.SHED:
        yield "The first player out of cards wins. Whoever is left holding them is the drunkard."
    elif rules.target:
        yield f"The {_goal_phrase(rules)}, or all the cards, wins the game."
    elif len(seat_range(rules)) > 1:
        yield "With no cards you're out. The last player with cards wins."
    else:
        yield "Take all the cards to win."
    if rules.pickup is not Pickup.SHUFFLED and not rules.target:
        yield "A game that starts repeating itself is a draw."
    yield f"After {LIVE_BATTLE_LIMIT:,} battles, {'fewest' if rules.goal is Goal.SHED else 'most'} cards wins."
