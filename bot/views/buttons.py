"""Every button, and its id. Posted messages outlive a deploy, so an id's format and verbs never change."""

from enum import StrEnum
from typing import NamedTuple

from bot.chat import Button, Emphasis

FORMAT = "w1"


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
    ENTER = "enter"
    WITHDRAW = "withdraw"
    BEGIN = "begin"
    GO_TO_WAR = "raise"
    SURRENDER = "surrender"
    DEAL_AGAIN = "again"
    FORGET = "forget"
    RESET = "reset"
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
    Verb.ACCEPT: ("Accept", "🃏", _PRIMARY),
    Verb.DECLINE: ("Decline", "", _PLAIN),
    Verb.JOIN: ("Join", "🃏", _PRIMARY),
    Verb.LEAVE: ("Leave", "", _PLAIN),
    Verb.START: ("Start", "🏁", _PLAIN),
    Verb.FLIP: ("Flip", "🃏", _PRIMARY),
    Verb.NEXT_WAR: ("To next war", "⏩", _PLAIN),
    Verb.DECLARE: ("I declare war!", "⚔️", _PRIMARY),
    Verb.AUTOPILOT: ("Autopilot", "🤖", _PLAIN),
    Verb.ASK_FORFEIT: ("Forfeit", "🏳️", _PLAIN),
    Verb.FORFEIT: ("Forfeit", "🏳️", _DANGER),
    Verb.REMATCH: ("Rematch", "🔁", _PRIMARY),
    Verb.LOOK: ("Look at my card", "👀", _PRIMARY),
    Verb.STEAL: ("Steal", "💰", _PRIMARY),
    Verb.PLAY_IT: ("Play it", "🃏", _PLAIN),
    Verb.ASK_TOP: ("Top card", "🔝", _PLAIN),
    Verb.ENTER: ("Join", "🏆", _PRIMARY),
    Verb.WITHDRAW: ("Leave", "", _PLAIN),
    Verb.BEGIN: ("Start", "🏁", _PLAIN),
    Verb.GO_TO_WAR: ("Go to war", "⚔️", _PRIMARY),
    Verb.SURRENDER: ("Surrender", "🏳️", _PLAIN),
    Verb.DEAL_AGAIN: ("Deal again", "🃏", _PRIMARY),
    Verb.FORGET: ("Forget me", "", _DANGER),
    Verb.RESET: ("Reset", "", _DANGER),
    Verb.CANCEL: ("Cancel", "", _PLAIN),
}


def row(*verbs: Verb, target: str = "", step: int = 0) -> tuple[Button, ...]:
    return tuple(Button(_LOOKS[verb][0], str(ButtonId(verb, target, step)), *_LOOKS[verb][1:]) for verb in verbs)
