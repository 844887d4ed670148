"""Each variant's title and summary, by its name."""

from bot.views.messages import Message

_WORDS = {
    "classic": (Message("Classic War"), Message("Three cards down in a war; win every card")),
    "basic": (Message("Basic War"), Message("The textbook game: one card down, and running out loses")),
    "quick": (Message("Quick War"), Message("First to win three wars")),
    # Translators: the Russian game Пьяница.
    "drunkard": (Message("Drunkard"), Message("From Russia: 36 cards, and a six beats an ace")),
    "tod-und-leben": (Message("Tod und Leben"), Message("From Germany: once through 32 cards, and more cards wins")),
    "razboi": (Message("Război"), Message("From Romania: the tied rank is how many cards you lay")),
    "peace": (Message("Peace"), Message("The lowest card wins, with five down in a war")),
    "steal": (Message("Steal War"), Message("Match the top of a rival's pile to steal all of it")),
    "tactics": (Message("Tactics"), Message("Choose your card in secret, for prizes worth points")),
    "casino": (Message("Casino War"), Message("One card against the dealer, for play chips")),
}


def title_of(variant: str) -> str:
    return _WORDS[variant][0].text()


def summary_of(variant: str) -> str:
    return _WORDS[variant][1].text()
