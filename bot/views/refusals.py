"""Every way of saying no. Each says what is wrong and what to do."""

from collections.abc import Sequence
from difflib import get_close_matches
from enum import Enum

from bot.chat import Code, Line, View
from bot.views.text import Value, clipped, either, line, note


class Cause(Enum):
    # Reading a request
    TOO_FAST = "Easy there! That's over {} presses and commands in a minute. Try again in {}."
    TOO_LONG = "That's over {} characters, and no command needs so many. `/war help` lists them."
    UNKNOWN_COMMAND = "There is no {} command.{} `/war help` lists them all."
    UNKNOWN_CHOICE = "I don't know {}.{} Choose from {}."
    MISSING_OPTION = "That command needs its {}: {}"
    EXTRA_WORDS = "I didn't expect {} there. The command is {}"
    EXTRA_MENTION = "That names more members than the command takes: {}"
    PLAIN_MENTION = (
        "{} reached me as plain text, not as a member. Type @ and pick them from the list. If that keeps "
        "happening, an admin should turn on *Escape channels, users, and links* for the `/war` command."
    )
    NOT_A_NUMBER = "The {} must be a whole number, in digits, and {} isn't one."
    RULES = "{} `/war rules` explains the rules."
    UNKNOWN_BUTTON = "I don't know that button. `/war show` posts your board afresh."
    GONE = "That game no longer exists. Start another with `/war challenge` or `/war solo`."

    # Starting a game
    SELF = "You can't challenge yourself. Name somebody else, or play me with `/war solo`."
    OTHER_BOT = "{} is a bot that doesn't play War. Challenge a person, or play me with `/war solo`."
    MUTED = "{} has turned challenges off. Open a `/war table` for anyone to join, or play me with `/war solo`."
    SEATED = "You're already in a game here. `/war show` brings it back, and `/war forfeit` ends it."
    SEATED_WAITING = "You're already waiting for a game here. `/war show` brings it back, and `/war forfeit` backs out."
    WRONG_CHANNEL = "Games can't start in this channel. Try {}."
    CHANNEL_FULL = "This channel allows {} at once, and is full. Wait for one to end, or try another channel."
    TOO_MANY_POSTS = "You may post {} a minute here. Try again in {}."
    CASINO_VARIANT = "Casino War has a command of its own: `/war casino`."
    CUT = "A cut is one word of up to {} characters, such as `/war accept banana`."
    NO_INVITATION = "You have no invitation waiting in this channel. Send one with `/war challenge`."
    NOT_INVITED = "This invitation is for {}. Start your own game with `/war challenge`."
    OWN_INVITATION = "It's for {} to accept. *Decline* takes your challenge back."
    TABLE_FULL = "All {} places are taken. Open another with `/war table`."
    TOURNAMENT_FULL = "All {} places are taken. Catch the next one!"
    ALREADY_STARTED = "That has already started. Open a game of your own with `/war table`."
    NOT_IN_LOBBY = "You haven't joined this one. *Join* takes a place."
    NOT_HOST = "Only {}, who holds the lobby, can start."
    TOO_FEW = "It takes {} players to start. Wait for somebody to press *Join*."
    TOURNAMENT_RUNNING = "This channel already has a tournament. Wait for it to end, or try another channel."
    CANNOT_POST = "I couldn't post in this channel, so nothing was started. {}"
    CANNOT_SHOW = "I couldn't post in this channel just now. Nothing is lost: try again. {}"
    CANNOT_HOST = "A tournament needs me to post here by myself, and I can't. {}"

    # Playing
    NO_GAME = "You're not in a game in this channel. Start one with `/war challenge` or `/war solo`."
    NOT_YOURS = "That's somebody else's game. Start your own with `/war challenge` or `/war solo`."
    NOT_DEALT = "The cards aren't dealt yet: your game is still waiting for players. `/war show` brings it back."
    OUT = "You're out of this game, and free to start another with `/war challenge` or `/war solo`."
    NO_TIE = "There's no tie, so there's no war to declare. Press *Flip* or *To next war*."
    AT_TIE = "It's a tie, and the war comes first. Press *I declare war!* or type `/war declare`."
    AT_CHOICE = "Somebody may steal first. Press *Look at my card* on the board."
    TOP_TOO_LATE = "Play has moved on, and that card can't go on top any more. Press *Top card* again."
    OPPONENT_GONE = "Your opponent has left the records. Start a new game with `/war challenge`."
    BUSY = "I'm working that out for several people already. Ask again in a few seconds."
    NO_LAST_GAME = "You have no finished game here to verify. To check another's, give the id from its small print."
    NO_SUCH_GAME = "I have no game {} here. Its id is in the board's small print, and games are kept for 30 days."
    NOT_FINISHED = "That game isn't over, and its secret stays sealed until it is."
    NEVER_FINISHED = "That game was never played to an end, so there is nothing to verify."

    # The casino
    CASINO_OFF = "The casino is closed here. An admin can open it with `/war admin set casino on`."
    BET = "A bet is an even number of chips from 2 up, so that half of it is whole. Try `/war casino 10`."
    TIE_BET = "A tie bet can't be below 0. Leave it out to bet only on the hand."
    TOO_POOR = "That needs {} free, to cover going to war, and you have {}. {}"
    NOT_YOUR_HAND = "That's somebody else's hand. Deal your own with `/war casino`."

    # Admins
    NOT_ADMIN = "That's for admins: Manage Server on Discord, a workspace admin on Slack."
    SETTING_VALUE = "{} takes {}, or `default`."
    NOTHING_TO_END = "{} has no game in this channel, and no tournament that they are still in."

    # Failures
    STORE_DOWN = "I can't reach my storage just now. Your games are safe: try again in a moment."
    NEWER_FORMAT = "That was saved by a newer version of me, so I've left it alone. Ask the bot's host to upgrade it."
    PLATFORM_FAILING = "The chat service wouldn't answer me just now. Nothing is lost: try again in a moment."
    UNEXPECTED = "Something went wrong on my side, and it's been logged. Try again, or `/war show` for your board."


class Refusal(Exception):
    """A request that changes nothing, and the private answer that says why."""

    def __init__(self, reason: Cause, *values: Value) -> None:
        super().__init__(reason.name)
        self.reason = reason
        self.view: View = note(reason.value, *values)


def quoted(typed: str) -> Code:
    return Code(clipped(typed, 40))


def suggestion(typed: str, known: Sequence[str], prefix: str = "") -> Line:
    nearest = get_close_matches(typed, known, 1, 0.5)
    return line(" Did you mean {}?", Code(prefix + nearest[0])) if nearest else ()


def unknown_choice(typed: str, choices: Sequence[str]) -> Refusal:
    return Refusal(Cause.UNKNOWN_CHOICE, quoted(typed), suggestion(typed, choices), either(choices))
