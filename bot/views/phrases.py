"""The few words that an adapter shows outside any view."""

from bot.chat.view import Phrase
from bot.views.messages import Message

_RESUME = "`warbot play`"
_PHRASES = {
    # Translators: the name of whoever plays in the terminal.
    Phrase.PLAYER: Message("Player"),
    Phrase.RESUMED: Message("Here is your unfinished game."),
    # Translators: "Forfeit" is the button.
    Phrase.RESUMED_INSTEAD: Message("Your unfinished game comes first. Forfeit ends it; then run your command again."),
    Phrase.SAVED: Message("Your game is saved. {command} resumes it."),
    # Translators: this and the next four stand beside a key in the terminal, as in "[s] status".
    Phrase.STATUS: Message("status"),
    Phrase.RULES: Message("rules"),
    Phrase.ODDS: Message("odds"),
    Phrase.QUIT: Message("quit"),
    Phrase.CLOSE: Message("close"),
    # Translators: "versus", between two cards. At most two letters.
    Phrase.VERSUS: Message("v"),
}


def phrase(which: Phrase) -> str:
    return _PHRASES[which].text(command=_RESUME)
