"""Every button, and its id. Posted messages outlive a deploy, so an id's format and verbs never change."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from bot.chat import Button, Emphasis
from bot.views.messages import Word

FORMAT = "w1"
_MOST_IN_A_ROW = 5


class Verb(StrEnum):
    ACCEPT = "accept"
    DECLINE = "decline"
    JOIN = "join"
    LEAVE = "leave"
    START = "start"
    FLIP = "flip"
    NEXT_WAR = "next"
    DECLARE = "declare"
    AUTOPILOT = "auto"
    ASK_FORFEIT = "quit"
    FORFEIT = "forfeit"
    REMATCH = "rematch"
    LOOK = "look"
    STEAL = "steal"
    PLAY_IT = "play"
    ASK_TOP = "tops"
    SET_TOP = "top"
    PICK = "pick"
    SHARE = "share"
    PLAY_DAILY = "daily"
    ENTER = "enter"
    WITHDRAW = "withdraw"
    BEGIN = "begin"
    GO_TO_WAR = "raise"
    SURRENDER = "surrender"
    DEAL_AGAIN = "again"
    FORGET = "forget"
    RESET = "reset"
    REMOVE = "remove"
    CANCEL = "cancel"


class ButtonId(NamedTuple):
    verb: Verb
    target: str = ""  # the id of a game, tournament or casino hand
    step: int = 0
    choice: str = ""

    def __str__(self) -> str:
        return f"{FORMAT}:{self.verb}:{self.target}:{self.step}:{self.choice}".removesuffix(":")

    @classmethod
    def parse(cls, text: str) -> "ButtonId":
        """Raise ValueError for anything that this version did not write."""
        version, verb, target, step, *choice = text.split(":", 4)
        if version != FORMAT or len(text) > 100 or not text.isascii():
            raise ValueError(text)
        return cls(Verb(verb), target, int(step), *choice)


_PRIMARY, _DANGER, _PLAIN = Emphasis.PRIMARY, Emphasis.DANGER, Emphasis.PLAIN
_LOOKS = {
    Verb.ACCEPT: (Word("button", "Accept"), "🃏", _PRIMARY),
    Verb.DECLINE: (Word("button", "Decline"), "", _PLAIN),
    Verb.JOIN: (Word("button", "Join"), "🃏", _PRIMARY),
    Verb.LEAVE: (Word("button", "Leave"), "", _PLAIN),
    Verb.START: (Word("button", "Start"), "🏁", _PLAIN),
    # Translators: turns the next cards over.
    Verb.FLIP: (Word("button", "Flip"), "🃏", _PRIMARY),
    Verb.NEXT_WAR: (Word("button", "To next war"), "⏩", _PLAIN),
    Verb.DECLARE: (Word("button", "I declare war!"), "⚔️", _PRIMARY),
    Verb.AUTOPILOT: (Word("button", "Autopilot"), "🤖", _PLAIN),
    Verb.ASK_FORFEIT: (Word("button", "Forfeit"), "🏳️", _PLAIN),
    Verb.FORFEIT: (Word("button", "Forfeit"), "🏳️", _DANGER),
    Verb.REMATCH: (Word("button", "Rematch"), "🔁", _PRIMARY),
    Verb.LOOK: (Word("button", "Look at my card"), "👀", _PRIMARY),
    Verb.STEAL: (Word("button", "Steal"), "💰", _PRIMARY),
    # Translators: plays the card, and does not steal with it.
    Verb.PLAY_IT: (Word("button", "Play it"), "🃏", _PLAIN),
    Verb.ASK_TOP: (Word("button", "Top card"), "🔝", _PLAIN),
    Verb.SHARE: (Word("button", "Share"), "📣", _PRIMARY),
    # Translators: opens today's daily deal.
    Verb.PLAY_DAILY: (Word("button", "Play"), "🃏", _PRIMARY),
    Verb.ENTER: (Word("button", "Join"), "🏆", _PRIMARY),
    Verb.WITHDRAW: (Word("button", "Leave"), "", _PLAIN),
    Verb.BEGIN: (Word("button", "Start"), "🏁", _PLAIN),
    Verb.GO_TO_WAR: (Word("button", "Go to war"), "⚔️", _PRIMARY),
    Verb.SURRENDER: (Word("button", "Surrender"), "🏳️", _PLAIN),
    Verb.DEAL_AGAIN: (Word("button", "Deal again"), "🃏", _PRIMARY),
    Verb.FORGET: (Word("button", "Forget me"), "", _DANGER),
    Verb.RESET: (Word("button", "Reset"), "", _DANGER),
    Verb.REMOVE: (Word("button", "Clear records"), "", _DANGER),
    Verb.CANCEL: (Word("button", "Cancel"), "", _PLAIN),
}


def row(*verbs: Verb, target: str = "", step: int = 0) -> tuple[Button, ...]:
    return tuple(_button(ButtonId(verb, target, step)) for verb in verbs)


def in_rows(buttons: Sequence[Button]) -> list[tuple[Button, ...]]:
    return [tuple(buttons[at : at + _MOST_IN_A_ROW]) for at in range(0, len(buttons), _MOST_IN_A_ROW)]


def _button(id: ButtonId) -> Button:
    label, emoji, emphasis = _LOOKS[id.verb]
    return Button(label.text(), str(id), emoji, emphasis, action=id.verb.value)
