"""The named ways to play, and finding one by the name that somebody typed."""

from collections.abc import Mapping
from types import MappingProxyType

from msgspec import Struct

from bot.games.engine.rules import Fighters, Goal, Rules, RunOut, TacticsRules
from bot.games.errors import Problem, RulesError
from bot.games.notation.spelling import excerpt, fold, nearest, split_words


class Variant(Struct, frozen=True):
    """A named set of rules. Casino War is not played by `Rules`: see `bot.games.casino`."""

    name: str
    title: str
    summary: str
    rules: Rules
    aliases: tuple[str, ...] = ()


_PLAYABLE = (
    Variant("classic", "Classic War", "Three cards down in a war; win every card", Rules()),
    Variant(
        "basic",
        "Basic War",
        "The textbook game: one card down, and running out loses",
        Rules(face_down=1, run_out=RunOut.LOSE),
    ),
    Variant("quick", "Quick War", "First to win three wars", Rules(goal=Goal.WARS, target=3)),
    Variant(
        "drunkard",
        "Drunkard",
        "From Russia: 36 cards, and a six beats an ace",
        Rules(deck=36, low_beats_ace=True, face_down=1, max_seats=4),
        aliases=("pyanitsa", "пьяница"),
    ),
    Variant(
        "tod-und-leben",
        "Tod und Leben",
        "From Germany: once through 32 cards, and more cards wins",
        Rules(deck=32, face_down=0, goal=Goal.ONE_PASS, max_seats=2),
    ),
    Variant(
        "razboi",
        "Război",
        "From Romania: the tied rank is how many cards you lay",
        Rules(face_down="rank", run_out=RunOut.SHORTEN, fighters=Fighters.TIED),
    ),
    Variant("peace", "Peace", "The lowest card wins, with five down in a war", Rules(low_wins=True, face_down=5)),
    Variant("steal", "Steal War", "Match the top of a rival's pile to steal all of it", Rules(steal=True, max_seats=4)),
    Variant(
        "tactics",
        "Tactics",
        "Choose your card in secret, for prizes worth points",
        Rules(tactics=TacticsRules(), max_seats=4),
        aliases=("gops", "goofspiel"),
    ),
)
PLAYABLE_VARIANTS: Mapping[str, Variant] = MappingProxyType({variant.name: variant for variant in _PLAYABLE})
"""Those that are dealt as a `Game`."""

CASINO = Variant("casino", "Casino War", "One card against the dealer, for play chips", Rules(packs=6, max_seats=2))
"""Only a name to find and list: the game is `bot.games.casino`, and nothing is played by these rules."""

VARIANTS: Mapping[str, Variant] = MappingProxyType({**PLAYABLE_VARIANTS, CASINO.name: CASINO})

_BY_NAME = {
    fold(name): variant for variant in VARIANTS.values() for name in (variant.name, variant.title, *variant.aliases)
}
_MOST_WORDS_IN_A_NAME = 3


def find_variant(text: str) -> Variant:
    """The variant called `text`, whatever its case, accents, apostrophes, spaces or hyphens."""
    if variant := _BY_NAME.get(fold(text)):
        return variant
    typed = excerpt(text)
    unknown = f"There is no variant “{typed}”."
    if near := nearest_variant(text):
        raise RulesError(f"{unknown} Did you mean {near.name}?", Problem.MISSPELT_VARIANT, typed=typed, guess=near.name)
    names = tuple(VARIANTS)
    raise RulesError(f"{unknown} Choose from {', '.join(names)}.", Problem.UNKNOWN_VARIANT, typed=typed, variants=names)


def playable_variant(variant: str | Variant) -> Variant:
    """The variant, found by name if need be. Raises RulesError for Casino War, which is not dealt as a `Game`."""
    found = find_variant(variant) if isinstance(variant, str) else variant
    if found.name == CASINO.name:
        raise RulesError("Casino War is played alone against the dealer: use /war casino.", Problem.CASINO_AS_VARIANT)
    return found


def nearest_variant(text: str) -> Variant | None:
    """The variant that `text` may be a misspelling of."""
    name = nearest(text, _BY_NAME)
    return _BY_NAME[name] if name else None


def split_variant(text: str) -> tuple[Variant | None, str]:
    """Find the first variant named anywhere among free words. Returns it, and the other words."""
    words = split_words(text)
    folded = [fold(word.lower().removeprefix("variant=")) for word in words]
    for start in range(len(words)):
        for end in range(start + _MOST_WORDS_IN_A_NAME, start, -1):
            if all(folded[start:end]) and (variant := _BY_NAME.get("".join(folded[start:end]))):
                return variant, " ".join(words[:start] + words[end:])
    return None, " ".join(words)
