"""Every way of saying no. Each says what is wrong and what to do."""

from collections.abc import Sequence
from difflib import get_close_matches
from enum import Enum

from bot.chat import Code, Line, Strong, View
from bot.views.buttons import Verb, row
from bot.views.messages import Message, Value, either, line
from bot.views.names import clipped


class Cause(Enum):
    """A name here is also the `reason` of a metric."""

    # Reading a request
    TOO_FAST = Message(
        "Easy there! That's over {count} press or command in a minute. Try again in {wait}.",
        "Easy there! That's over {count} presses and commands in a minute. Try again in {wait}.",
    )
    TOO_LONG = Message(
        "That's over {count} character, and no command needs so many. `/war help` lists them.",
        "That's over {count} characters, and no command needs so many. `/war help` lists them.",
    )
    # Translators: {suggestion} is empty, or a space and a question.
    UNKNOWN_COMMAND = Message("There is no {typed} command.{suggestion} `/war help` lists them all.")
    # Translators: {suggestion} is empty, or a space and a question.
    UNKNOWN_CHOICE = Message("I don't know {typed}.{suggestion} Choose from {choices}.")
    MISSING_OPTION = Message("That command needs its {option}: {usage}")
    EXTRA_WORDS = Message("I didn't expect {typed} there. The command is {usage}")
    EXTRA_MENTION = Message("That names more members than the command takes: {usage}")
    PLAIN_MENTION = Message(
        "{typed} reached me as plain text, not as a member. Type @ and pick them from the list. If that keeps "
        "happening, an admin should turn on *Escape channels, users, and links* for the `/war` command."
    )
    # Translators: {suggestion} is empty, or a space and a question.
    BARE_NAME = Message("I don't know {typed}.{suggestion} To name a member, type @ and pick them from the list.")
    UNKNOWN_TOPIC = Message(
        # Translators: {suggestion} is empty, or a space and a question.
        "I have nothing on {typed}.{suggestion} `/war help variants` and `/war help rules` list what there is."
    )
    NOT_A_NUMBER = Message("The {option} must be a whole number, in digits, and {typed} isn't one.")
    NOT_A_DURATION = Message("{typed} isn't a length of time that I know. Write it as `90`, `90s`, `5m`, `2h` or `1d`.")
    AMBIGUOUS = Message("That could mean two things. Do you want {first} or {second}?")
    USE_BUTTON = Message("That's a button: press {label} on the game's message. `/war show` brings yours back.")
    # Translators: {reason} is a whole sentence.
    RULES = Message("{reason} `/war rules` explains the rules.")
    UNKNOWN_BUTTON = Message("I don't know that button. `/war show` posts your board afresh.")
    GONE = Message("That game no longer exists. Start another with `/war challenge` or `/war solo`.")

    # Starting a game
    SELF = Message("You can't challenge yourself. Name somebody else, or play me with `/war solo`.")
    OTHER_BOT = Message("{name} is a bot that doesn't play War. Challenge a person, or play me with `/war solo`.")
    HAS_LEFT = Message("{name} isn't a member here, so couldn't answer. Challenge somebody else, or try `/war solo`.")
    MUTED = Message(
        "{name} has turned challenges off. Open a `/war table` for anyone to join, or play me with `/war solo`."
    )
    BANNED = Message("An admin has banned you from playing here.")
    OPPONENT_BANNED = Message("{name} can't be challenged here. Name somebody else, or play me with `/war solo`.")
    ONLY_PRIVATE = Message(
        "This server lets me answer only in private, so nobody else could see it. Try a direct message "
        "or `/war daily`, or ask an admin to add me."
    )
    SEATED = Message("You're already in a game here. `/war show` brings it back, and `/war forfeit` ends it.")
    SEATED_WAITING = Message(
        "You're already waiting for a game here. `/war show` brings it back, and `/war forfeit` backs out."
    )
    WRONG_CHANNEL = Message("Games can't start in this channel. Try {channels}.")
    CHANNEL_FULL = Message(
        "This channel allows {count} game at once, and is full. Wait for one to end, or try another channel.",
        "This channel allows {count} games at once, and is full. Wait for one to end, or try another channel.",
    )
    TOO_MANY_POSTS = Message(
        "You may post {count} time a minute here. Try again in {wait}.",
        "You may post {count} times a minute here. Try again in {wait}.",
    )
    CASINO_VARIANT = Message("Casino War has a command of its own: `/war casino`.")
    CUT = Message(
        "A cut is one word of up to {count} character, such as `/war accept banana`.",
        "A cut is one word of up to {count} characters, such as `/war accept banana`.",
    )
    NO_INVITATION = Message("You have no invitation waiting in this channel. Send one with `/war challenge`.")
    NOT_INVITED = Message("This invitation is for {name}. Start your own game with `/war challenge`.")
    TAKEN = Message("{name} got there first. Open a challenge of your own with `/war challenge`.")
    OPEN_TO_ALL = Message("This challenge is open to anyone, so there's no need to decline it.")
    OWN_OPEN_CHALLENGE = Message("It's for somebody else to accept. *Decline* takes your challenge back.")
    NOTHING_TO_CANCEL = Message("You have no invitation or lobby here to cancel. `/war forfeit` gives up a game.")
    OWN_INVITATION = Message("It's for {name} to accept. *Decline* takes your challenge back.")
    TABLE_FULL = Message(
        "The {count} place is taken. Open another with `/war table`.",
        "All {count} places are taken. Open another with `/war table`.",
    )
    TOURNAMENT_FULL = Message(
        "The {count} place is taken. Catch the next one!", "All {count} places are taken. Catch the next one!"
    )
    ALREADY_STARTED = Message("That has already started. Open a game of your own with `/war table`.")
    NOT_IN_LOBBY = Message("You haven't joined this one. *Join* takes a place.")
    NOT_HOST = Message("It's for {name} to start. A minute after the last player joined, anyone seated can.")
    NOT_ORGANISER = Message("Only {name}, who organises it, or an admin can start.")
    START_OUT_OF_RANGE = Message("A tournament can start from 1 second to 14 days from now. Try `30m` or `2h`.")
    START_NEEDS_ADMIN = Message(
        "A start over 2 hours away needs an admin, since it holds this channel's one tournament until then."
    )
    NEEDS_BOT = Message(
        "A tournament needs me to post by myself, which I can do only in a server that has added me. Try `/war table`."
    )
    TOO_FEW = Message(
        "It takes {count} player to start. Wait for somebody to press *Join*.",
        "It takes {count} players to start. Wait for somebody to press *Join*.",
    )
    TOURNAMENT_RUNNING = Message("This channel already has a tournament. Wait for it to end, or try another channel.")
    # Translators: {help} is a whole sentence, on the permissions that the bot needs.
    CANNOT_POST = Message("I couldn't post in this channel, so nothing was started. {help}")
    CANNOT_SHOW = Message("I couldn't post in this channel just now. Nothing is lost: try again. {help}")
    CANNOT_HOST = Message("A tournament needs me to post here by myself, and I can't. {help}")

    # Playing
    NO_GAME = Message("You're not in a game in this channel. Start one with `/war challenge` or `/war solo`.")
    NOT_YOURS = Message("That's somebody else's game. Start your own with `/war challenge` or `/war solo`.")
    NOT_DEALT = Message(
        "The cards aren't dealt yet: your game is still waiting for players. `/war show` brings it back."
    )
    OUT = Message("You're out of this game, and free to start another with `/war challenge` or `/war solo`.")
    NO_TIE = Message("There's no tie, so there's no war to declare. Press *Flip* or *To next war*.")
    AT_TIE = Message("It's a tie, and the war comes first. Press *I declare war!* or type `/war declare`.")
    # Translators: {reason} is a whole sentence.
    AT_CHOICE = Message("{reason} `/war show` brings the board down here.")
    TOP_TOO_LATE = Message("Play has moved on, and that card can't go on top any more. Press *Top card* again.")
    OPPONENT_GONE = Message("Your opponent has left the records. Start a new game with `/war challenge`.")
    BUSY = Message("I'm working that out for several people already. Ask again in a few seconds.")
    NO_LAST_GAME = Message(
        "You have no finished game here to verify. To check another's, give the id from its small print."
    )
    NO_SUCH_GAME = Message(
        "I have no game {game} here. Its id is in the board's small print, and games are kept for 30 days."
    )

    # The daily deal
    ALREADY_SHARED = Message("You have shared this one already. There's a new deal tomorrow.")

    # The casino
    CASINO_OFF = Message("The casino is closed here. An admin can open it with `/war admin set casino on`.")
    BET = Message("A bet is an even number of chips from 2 up, so that half of it is whole. Try `/war casino 10`.")
    TIE_BET = Message("A tie bet can't be below 0. Leave it out to bet only on the hand.")
    # Translators: {advice} is a whole sentence.
    TOO_POOR = Message(
        "That needs {count} chip free, to cover going to war, and you have {free}. {advice}",
        "That needs {count} chips free, to cover going to war, and you have {free}. {advice}",
    )
    NOT_YOUR_HAND = Message("That's somebody else's hand. Deal your own with `/war casino`.")

    # Admins
    NOT_ADMIN = Message("That's for admins: Manage Server on Discord, a workspace admin on Slack.")
    # Translators: {reason} is a whole sentence.
    SETTING_VALUE = Message("{reason} Nothing has changed.")
    NO_TOURNAMENT = Message("This channel has no tournament to stop. To stop a game, name one of its players.")
    NO_RECORD = Message("I have no record for {member} here. `/war admin remove` by itself lists the leaders' ids.")
    OLD_QUESTION = Message("That question is out of date. Give `/war admin remove` again.")
    BAN_BOT = Message("I can't ban myself. To keep games out of a channel, use `/war admin set channels`.")
    NOT_BANNED = Message("{member} isn't banned. `/war admin settings` lists those who are.")
    NO_SUCH_PERIOD = Message("Only `wins` and `wars` are ranked by the month.")
    NOTHING_TO_END = Message("{name} has no game in this channel, and no tournament that they are still in.")

    # Failures
    SETTINGS_DAMAGED = Message(
        "My settings here are damaged, so no new game can start. An admin can set them afresh with `/war admin set`."
    )
    STORE_DOWN = Message("I can't reach my storage just now. Your games are safe: try again in a moment.")
    UNCONFIRMED = Message(
        "I lost touch with my storage, and can't tell whether that went through. "
        "In a moment, `/war show` brings up your game or hand as it stands."
    )
    DONE_NOT_SHOWN = Message("That went through, but I couldn't show it. `/war show` brings up your game or hand.")
    STILL_ERASING = Message("I've begun deleting, but was interrupted. I'll finish by myself as soon as I can.")
    NEWER_FORMAT = Message(
        "That was saved by a newer version of me, so I've left it alone. Ask the bot's host to upgrade it."
    )
    PLATFORM_FAILING = Message("The chat service wouldn't answer me just now. Nothing is lost: try again in a moment.")
    UNEXPECTED = Message(
        "Something went wrong on my side, and it's been logged. Try again, or `/war show` for your board."
    )


class Refusal(Exception):
    """A request that is not carried out, and the private answer that says why."""

    def __init__(self, cause: Cause, /, **fields: Value) -> None:
        super().__init__(cause.name)
        self.cause = cause
        self.view = View(lines=(cause.value.line(**fields),))


def quoted(typed: str) -> Code:
    return Code(clipped(typed, 40))


def suggestion(typed: str, known: Sequence[str], prefix: str = "") -> Line:
    nearest = get_close_matches(typed, known, 1, 0.7)
    return (" ", *line("Did you mean {nearest}?", nearest=Code(prefix + nearest[0]))) if nearest else ()


def unknown_choice(typed: str, choices: Sequence[str]) -> Refusal:
    harmless = [choice for choice in choices if choice != "forget"]
    fields = {"suggestion": suggestion(typed, harmless), "choices": either(map(Code, choices))}
    return Refusal(Cause.UNKNOWN_CHOICE, typed=quoted(typed), **fields)


def ambiguous(first: Value, second: Value) -> Refusal:
    return Refusal(Cause.AMBIGUOUS, first=first, second=second)


def start_or_challenge() -> Refusal:
    # Translators: one of two things that a member may have meant. "Start" is the button.
    return ambiguous(line("a new game with `/war challenge`"), line("the *Start* button of a table or tournament"))


def use_button(verb: Verb) -> Refusal:
    return Refusal(Cause.USE_BUTTON, label=Strong(row(verb)[0].label))


def too_poor(needed: int, free: int, *, most_bet: int, top_up: int) -> Refusal:
    if most_bet:
        advice = line("The most that you can bet is {chips}.", chips=most_bet)
    else:
        advice = line("Once a day, you're topped up to {chips}.", chips=top_up)
    return Refusal(Cause.TOO_POOR, count=needed, free=free, advice=advice)
