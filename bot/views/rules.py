"""The rules in force, put into words from the `Rules` value: in sentences, and in short phrases for an invitation."""

from collections.abc import Iterator
from typing import NamedTuple

from bot.cards import Rank
from bot.games import LIVE_BATTLE_LIMIT, Ace, Fighters, Goal, Jokers, Pickup, Rules, RunOut, seat_range
from bot.games.casino import TIE_PAYS, CasinoRules
from bot.views.cards import rank_name, rank_plural
from bot.views.mechanics import views_of
from bot.views.messages import Message, comma_separated, plain, plural, spelled, text


class _Wording(NamedTuple):
    phrase: Message | None  # none for a rule of classic War
    sentence: Message


_RUN_OUT = {
    RunOut.LAST_CARD: _Wording(
        None, Message("If you run short in a war, your last card is turned up and stands for the whole war.")
    ),
    RunOut.LOSE: _Wording(
        # Translators: a rule has a short phrase in lower case, for a list of rules, as well as its sentence.
        Message("running out in a war loses"),
        Message("If you have too few cards to finish a war, you lose it."),
    ),
    RunOut.SHORTEN: _Wording(
        Message("wars shrink to the shortest stack"),
        Message(
            "If someone is short in a war, everyone lays only as many cards as they can; with none left, they lose it."
        ),
    ),
    RunOut.DRAW: _Wording(
        Message("running out in a war is a draw"), Message("If anyone has too few cards to finish a war, it's a draw.")
    ),
}
_PICKUP = {
    Pickup.SHUFFLED: _Wording(None, Message("Won cards go under your stack, shuffled.")),
    Pickup.WINNER_FIRST: _Wording(
        Message("won cards go under with the winner's first"),
        Message("Won cards go under your stack, with the winner's first."),
    ),
    Pickup.SEAT_ORDER: _Wording(
        Message("won cards go under in seat order"), Message("Won cards go under your stack, in seat order.")
    ),
    Pickup.HIGH_FIRST: _Wording(
        Message("won cards go under highest first"), Message("Won cards go under your stack, highest first.")
    ),
}
_LOW_BEATS_ACE = {
    Rank.TWO: _Wording(Message("twos beat aces"), Message("Twos beat aces.")),
    Rank.SIX: _Wording(Message("sixes beat aces"), Message("Sixes beat aces.")),
    Rank.SEVEN: _Wording(Message("sevens beat aces"), Message("Sevens beat aces.")),
    Rank.NINE: _Wording(Message("nines beat aces"), Message("Nines beat aces.")),
}
_THREES_BEAT_FACES = _Wording(
    Message("threes beat jacks, queens and kings"), Message("Threes beat jacks, queens and kings.")
)
_FOURS_BEAT_ACES = _Wording(Message("fours beat aces"), Message("Fours beat aces."))
_SHORT_DECKS = {
    Rank.SIX: Message("sixes and up"),
    Rank.SEVEN: Message("sevens and up"),
    Rank.NINE: Message("nines and up"),
}
_RANKING = {  # by where the ace ranks, and whether there are jokers
    (Ace.HIGH, False): Message("Aces are high and suits don't count."),
    (Ace.LOW, False): Message("Aces are low and suits don't count."),
    (Ace.HIGH, True): Message("Aces are high, jokers are highest and suits don't count."),
    (Ace.LOW, True): Message("Aces are low, jokers are highest and suits don't count."),
}
_GOAL_PHRASES = {
    # Translators: in the rules, {number} is the count, as a word when it is small.
    Goal.WARS: Message("first to win {number} war", "first to win {number} wars"),
    Goal.BATTLES: Message("first to win {number} battle", "first to win {number} battles"),
    Goal.ONE_PASS: Message("once through the deck"),
    Goal.SHED: Message("first out of cards wins"),
}
_TARGETS = {
    Goal.WARS: Message(
        "The first to win {number} war, or all the cards, wins the game.",
        "The first to win {number} wars, or all the cards, wins the game.",
    ),
    Goal.BATTLES: Message(
        "The first to win {number} battle, or all the cards, wins the game.",
        "The first to win {number} battles, or all the cards, wins the game.",
    ),
}
_PACKS = Message("{number} pack", "{number} packs")


def explain(rules: Rules) -> list[str]:
    """The rules as short sentences for a newcomer, in the order that a game meets them."""
    mechanic = views_of(rules)
    return mechanic.own_rules(rules) or [
        _deal(rules),
        text("In each battle everyone turns their top card, and the lowest takes them all.")
        if rules.low_wins
        else text("In each battle everyone turns their top card, and the highest takes them all."),
        _RANKING[rules.ace, rules.jokers is not Jokers.OFF].text(),
        *(upset.sentence.text() for upset in _upsets(rules)),
        *_war(rules),
        *(mechanic.rules_parts(rules).winnings or [_winnings(rules)]),
        *_ending(rules),
    ]


def explain_casino(rules: CasinoRules) -> list[str]:
    """The rules of Casino War as short sentences."""
    deal = Message(
        "You and the dealer get one card each from a fresh shoe of {number} pack. Aces are high.",
        "You and the dealer get one card each from a fresh shoe of {number} packs. Aces are high.",
    )
    if rules.bonus:
        war = text(
            "In a war the dealer burns three cards and deals one more each. "
            "Win, and you gain one bet; tie again, and you gain two. Lose, and you lose both bets."
        )
    else:
        war = text(
            "In a war the dealer burns three cards and deals one more each. "
            "Win or tie, and you gain one bet. Lose, and you lose both bets."
        )
    return [
        _spelled_out(deal, rules.packs),
        text("The higher card wins even money."),
        text("On a tie, surrender half your bet, or double it and go to war."),
        war,
        text("A side bet that the first two cards tie pays {odds} to 1.", odds=TIE_PAYS),
        text("Bets are even numbers of play chips."),
    ]


def prized_ranks(rules: Rules) -> tuple[Rank, ...]:
    """The high cards whose loss is worth calling out: none where low cards win, or losing cards is the aim."""
    if rules.low_wins or rules.goal is Goal.SHED:
        return ()
    return (Rank.JOKER, Rank.KING) if rules.ace is Ace.LOW else (Rank.JOKER, Rank.KING, Rank.ACE)


def differences(rules: Rules) -> list[str]:
    """Short phrases for what differs from classic War."""
    run_out, pickup = _RUN_OUT[rules.run_out].phrase, _PICKUP[rules.pickup].phrase
    phrases = (
        *views_of(rules).rules_parts(rules).differences,
        rules.goal is not Goal.ALL_CARDS and _spelled_out(_GOAL_PHRASES[rules.goal], rules.target),
        rules.low_wins and text("lowest card wins"),
        rules.deck != 52 and plain(plural("{count}-card deck", "{count}-card deck", rules.deck)),
        rules.packs > 1 and _spelled_out(_PACKS, rules.packs),
        rules.jokers is Jokers.ON and text("jokers"),
        rules.jokers is Jokers.SPLIT
        and _spelled_out(Message("{number} joker each", "{number} jokers each"), rules.packs),
        rules.ace is Ace.LOW and text("aces low"),
        *(upset.phrase and upset.phrase.text() for upset in _upsets(rules)),
        rules.face_down != 3 and _face_down_phrase(rules),
        run_out and run_out.text(),
        rules.fighters is Fighters.TIED and text("only tied players fight"),
        # Translators: {ranks} and {rank} are words with the context "rank", such as "queens" and "queen".
        rules.auto_war and text("{ranks} force a war", ranks=rank_plural(rules.auto_war)),
        rules.underdog and text("a face-down {rank} turns a lost war", rank=rank_name(rules.underdog)),
        pickup and pickup.text(),
    )
    return [phrase for phrase in phrases if isinstance(phrase, str)]


def _spelled_out(message: Message, count: int) -> str:
    return message.text(count=count, number=spelled(count))


def _face_down_phrase(rules: Rules) -> str:
    if rules.face_down == "rank":
        return text("the tied rank is how many cards you lay")
    if not rules.face_down:
        return text("no cards face down")
    return _spelled_out(Message("{number} card face down", "{number} cards face down"), rules.face_down)


def _deal(rules: Rules) -> str:
    notes = [_spelled_out(_PACKS, rules.packs)] if rules.packs > 1 else []
    if rules.lowest_rank is not Rank.TWO:
        notes.append(_SHORT_DECKS[rules.lowest_rank].text())
    if rules.jokers is Jokers.ON:
        notes.append(_spelled_out(Message("with {number} joker", "with {number} jokers"), 2 * rules.packs))
    if rules.jokers is Jokers.SPLIT:
        each = Message("with {number} joker for each player", "with {number} jokers for each player")
        notes.append(_spelled_out(each, rules.packs))
    if notes:
        # Translators: {notes} is a list such as "two packs, sixes and up".
        deal = Message(
            "{count} card ({notes}) is dealt out evenly, face down.",
            "{count} cards ({notes}) are dealt out evenly, face down.",
        )
    else:
        deal = Message("{count} card is dealt out evenly, face down.", "{count} cards are dealt out evenly, face down.")
    return deal.text(count=rules.cards, notes=comma_separated(notes))


def _upsets(rules: Rules) -> Iterator[_Wording]:
    if rules.low_beats_ace:
        yield _LOW_BEATS_ACE[rules.lowest_rank]
    if rules.threes_beat_faces:
        yield _THREES_BEAT_FACES
    if rules.fours_beat_aces:
        yield _FOURS_BEAT_ACES


def _war(rules: Rules) -> Iterator[str]:
    if rules.low_wins:
        yield text("A tie for lowest is a war: {laying}.", laying=_laying(rules))
        yield text("The lowest of the new cards takes everything. Another tie means another round.")
    else:
        # Translators: {laying} is a whole clause, such as "everyone turns their next card".
        yield text("A tie for highest is a war: {laying}.", laying=_laying(rules))
        yield text("The highest of the new cards takes everything. Another tie means another round.")
    if rules.auto_war:
        yield text(
            "Any {rank} turned at the start of a battle forces a war among everyone.", rank=rank_name(rules.auto_war)
        )
    if rules.underdog:
        yield text(
            "The loser of a war wins it instead if they alone have any {ranks} face down.",
            ranks=rank_plural(rules.underdog),
        )
    if rules.face_down or rules.goal is not Goal.ONE_PASS:  # Otherwise nobody is short before the pass ends.
        yield _RUN_OUT[rules.run_out].sentence.text()


def _laying(rules: Rules) -> str:
    only_tied = rules.fighters is Fighters.TIED
    if rules.face_down == "rank":
        if only_tied:
            return text(
                "each tied player lays as many cards as the tied rank, the last face up "
                "(court cards count 10, aces and jokers 11)"
            )
        return text(
            "everyone lays as many cards as the tied rank, the last face up (court cards count 10, aces and jokers 11)"
        )
    if not rules.face_down:
        return text("each tied player turns their next card") if only_tied else text("everyone turns their next card")
    if only_tied:
        laying = Message(
            "each tied player lays {number} card face down and turns one more",
            "each tied player lays {number} cards face down and turns one more",
        )
    else:
        laying = Message(
            "everyone lays {number} card face down and turns one more",
            "everyone lays {number} cards face down and turns one more",
        )
    return _spelled_out(laying, rules.face_down)


def _winnings(rules: Rules) -> str:
    if rules.goal is Goal.ONE_PASS:
        return text("Won cards are set aside. If the last cards tie, everyone takes back their own.")
    return _PICKUP[rules.pickup].sentence.text()


def _ending(rules: Rules) -> Iterator[str]:
    if rules.goal is Goal.ONE_PASS:
        yield text("After one pass through the deck, whoever has most cards wins.")
        return
    if rules.goal is Goal.SHED:
        yield text("The first player out of cards wins. Whoever is left holding them is the drunkard.")
    elif rules.target:
        yield _spelled_out(_TARGETS[rules.goal], rules.target)
    elif len(seat_range(rules)) > 1:
        yield text("With no cards you're out. The last player with cards wins.")
    else:
        yield text("Take all the cards to win.")
    if rules.pickup is not Pickup.SHUFFLED and not rules.target:
        yield text("A game that starts repeating itself is a draw.")
    if rules.goal is Goal.SHED:
        yield text("After {limit} battles, fewest cards wins.", limit=LIVE_BATTLE_LIMIT)
    else:
        yield text("After {limit} battles, most cards wins.", limit=LIVE_BATTLE_LIMIT)
