"""The words that people type, beyond those of the command table. They are English in every language."""

from bot.games.notation.spelling import fold
from bot.views.buttons import Verb


def _listed(phrases: str) -> tuple[str, ...]:
    return tuple(phrases.split(", "))


def key(word: str) -> str:
    """What a word is looked up by. One that starts with @ stays apart, since a member may have any name."""
    return "@" * word.startswith("@") + fold(word)


# Nothing here leads to `forfeit`, which does not ask first.
SYNONYMS = {
    "challenge": _listed("play, vs, v, versus, against, invite, fight, duel, battle, start, begin, new, open, create"),
    "accept": _listed("yes"),
    "decline": _listed("no thanks, reject, refuse, deny"),
    "solo": _listed("practice, practise, single player"),
    "daily": _listed("daily deal, today, todays deal"),
    "table": _listed("lobby, multiplayer"),
    "tournament": _listed("tourney, knockout, cup"),
    "casino": _listed("casino war, bet"),
    "flip": _listed("turn"),
    "show": _listed("board, resume, continue, see, view, list, check"),
    "status": _listed("state, hand, cards, recap"),
    "odds": _listed("chance, chances, who is winning, whos winning"),
    "verify": _listed("proof, prove, hash"),
    "stats": _listed("score, stat, statistics, record, profile, rank, rating, elo, balance, chips"),
    "leaderboard": _listed("top, leaders, leaderboards, scores, scoreboard, high scores, ranking, rankings, standings"),
    "rules": _listed("rule, explain, what is, whats, what are"),
    "help": _listed("h, info, commands, how, how to play, how do i play"),
    "admin settings": _listed("admin, settings, config"),
    "admin set": _listed("set"),
    "cancel": _listed("withdraw, never mind"),
    "quit": _listed("leave, exit, stop, resign, concede, surrender, give up"),
}
# Each is a command's one option, typed without the command.
SHORTCUTS = {
    "privacy": _listed("forget, quiet, mute, unmute"),
    "help": _listed("variants, house rules"),
}
BUTTONS = {
    Verb.JOIN: _listed("join, sit, enter"),
    Verb.REMATCH: _listed("rematch, again, play again"),
    Verb.NEXT_WAR: _listed("next, skip"),
    Verb.AUTOPILOT: _listed("auto, autopilot"),
    Verb.LOOK: _listed("look"),
}
CHOICE_SYNONYMS = {
    "wins": _listed("win"),
    "wars": _listed("war"),
    "streak": _listed("streaks"),
    "chips": _listed("casino"),
    "titles": _listed("title, tournament, tournaments"),
    "rating": _listed("ratings, elo, tactics"),
    "daily": _listed("today, todays"),
    "month": _listed("monthly, months, season"),
    "all": _listed("alltime, ever, overall"),
    "forget": _listed("delete, erase"),
}

# A slip of the finger is never answered with one of these.
DESTRUCTIVE = frozenset(_listed("forfeit, quit, cancel, decline, admin end, admin remove, admin ban, admin reset"))

# These may go before a command that says more: "start a tournament", "show my stats".
LEADS_TO = {
    "challenge": _listed("challenge, solo, daily, table, tournament, casino"),
    "show": _listed("show, status, odds, stats, leaderboard, rules, help, admin settings"),
    "rules": _listed("rules, status, odds, stats"),
}

FILLER = frozenset(
    _listed(
        "a, the, this, my, me, us, to, of, for, with, and, by, on, about, from, now, please, pls, plz, thanks, "
        "game, match, round, war, play, lets, wanna, want, wants, up, vs, versus, against, duel, fight, battle, "
        "challenge, invite, invitation"
    )
)
# Further on, any of these could be a member's name.
OPENING_FILLER = frozenset(_listed("i, id, im, we, you, an, can, could, would, do, like, let, hey, hi, hello, ok"))
RANKING_FILLER = frozenset(_listed("10, ten, time, most, best, players, leaderboard"))

ANYONE = frozenset(
    _listed("@here, @channel, @everyone, @anyone, anyone, anybody, everyone, everybody, someone, somebody, open")
)
THE_BOT = frozenset(_listed("bot, warbot, computer, cpu, ai, solo, alone"))
