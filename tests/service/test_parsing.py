import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.chat import Invocation, Mention, Typed
from bot.service.core.parsing import parse
from bot.service.core.parsing.checking import BY_NAME
from bot.service.core.parsing.vocabulary import DESTRUCTIVE, FILLER, SYNONYMS
from bot.views.refusals import Refusal
from tests.games.strategies import seeded
from tests.standins.memory import text_of

BOB = Mention("B")


@pytest.mark.parametrize(
    ("parts", "command", "options"),
    [
        ((), "help", {}),
        (("  \u00a0 ",), "help", {}),
        (("FLIP\u200b",), "flip", {}),
        (("declare!",), "declare", {}),
        ((BOB,), "challenge", {"opponent": "B"}),
        ((" ", BOB, ", Quick"), "challenge", {"opponent": "B", "variant": "quick"}),
        ((BOB, " challenge"), "challenge", {"opponent": "B"}),
        ((BOB, " stats"), "stats", {"member": "B"}),
        (("Challenge\u00a0 ", BOB, "!"), "challenge", {"opponent": "B"}),
        (("challenge jokers ", BOB, " RĂZBOI"), "challenge", {"opponent": "B", "variant": "razboi", "rules": "jokers"}),
        (("solo ace=low Tod und Leben",), "solo", {"variant": "tod-und-leben", "rules": "ace=low"}),
        (("razboi ", BOB), "challenge", {"opponent": "B", "variant": "razboi"}),
        (("casino 10 Tie=5",), "casino", {"bet": "10", "tie": "5"}),
        (("accept !?",), "accept", {"cut": "!?"}),
        (("accept Banana",), "accept", {"cut": "Banana"}),
        (("casino bonus 1,000 5",), "casino", {"bet": "1000", "tie": "5", "rules": "bonus"}),
        (("casino 10 packs=1",), "casino", {"bet": "10", "rules": "packs=1"}),
        (("rules tod und leben",), "rules", {"variant": "tod und leben"}),
        (("leaderboard WARS",), "leaderboard", {"by": "wars"}),
        (("admin",), "admin settings", {}),
        (("Admin SET Turn_Seconds 30",), "admin set", {"name": "turn-seconds", "value": "30"}),
        (("admin set rules jokers ace=low",), "admin set", {"name": "rules", "value": "jokers ace=low"}),
        (("admin end ", BOB), "admin end", {"member": "B"}),
    ],
)
def test_text_is_read_as_people_type_it(parts, command, options):
    assert parse(Typed(parts)) == Invocation(command, options)


@pytest.mark.parametrize(
    ("parts", "answer"),
    [
        (("chalenge ", BOB), "Did you mean /war challenge?"),
        (("quick",), "/war solo quick or /war challenge quick?"),
        (("zzzzz",), "There is no zzzzz command. /war help"),
        (("casino",), "needs its bet: /war casino bet [tie] [rules]"),
        (("challenge @bob",), "@bob reached me as plain text"),
        (("@bob",), "@bob reached me as plain text"),
        (("challenge ", BOB, Mention("C")), "more members"),
        (("flip twice",), "didn't expect twice"),
        (("casino ten",), "ten isn't one"),
        (("casino 2.5",), "2.5 isn't one"),
        (("casino " + "9" * 30,), "isn't one"),
        (("leaderboard streek",), "Did you mean streak? Choose from wins, wars, streak, chips"),
        (("admin set colour red",), "Choose from variant, rules"),
        (("admin set casino",), "needs its value"),
        (("solo " + "x" * 1000,), "over 1,000 characters"),
    ],
)
def test_text_that_cannot_be_read_gets_what_is_valid(parts, answer):
    with pytest.raises(Refusal) as refusal:
        parse(Typed(parts))
    assert answer in text_of(refusal.value.view)


def typed(text):
    """<bob> stands for a mention that the platform has resolved."""
    return Typed(tuple(BOB if part == "<bob>" else part for part in re.split("(<bob>)", text) if part))


def read(text):
    invocation = parse(typed(text))
    return " | ".join([invocation.command, *(f"{name} {value}" for name, value in invocation.options.items())])


def refusal_of(text):
    with pytest.raises(Refusal) as refusal:
        parse(typed(text))
    return text_of(refusal.value.view)


PHRASINGS = {
    "challenge | opponent B": [
        "play <bob>",
        "vs <bob>",
        "VS. <bob>",
        "<bob> please",
        "play against <bob>",
        "let's play, <bob>!",
        "hey <bob>, wanna play?",
        "I challenge <bob> to a duel",
        "start a game with <bob>",
        "invite <bob> pls",
        "war with <bob>",
        "challenge opponent: <bob>",
    ],
    "challenge | opponent B | variant quick": [
        "challenge <bob> to a quick game",
        "a quick game with <bob>",
        "<bob> Quick War, please",
        "play <bob> variant: quick",
    ],
    "challenge | opponent B | variant steal | rules jokers": ["play Steal War with <bob>, with jokers"],
    "challenge | opponent B | rules jokers=off": ["<bob> without jokers"],
    "challenge | opponent B | rules auto-war=A": ["<bob> rules: auto-war = A"],
    "challenge | opponent B | rules peice": ["<bob> peice"],
    "challenge": [
        "challenge",
        "play",
        "challenge @here",
        "@channel",
        "challenge @everyone!",
        "challenge anyone",
        "anyone up for a game?",
        "new game",
        "open challenge",
        "I want to play",
    ],
    "challenge | variant tactics": ["play tactics", "play GOPS with anybody", "tactics, anyone?"],
    "solo": ["play the bot", "vs computer", "play solo", "practice", "solo game against the bot"],
    "solo | variant tactics | rules bot=easy": ["tactics solo bot=easy", "play tactics bot = easy vs the bot"],
    "daily": ["daily", "play the daily deal", "today's deal", "\uff24\uff21\uff29\uff2c\uff39"],
    "table | variant peace": ["open a table for peace", "peace table"],
    "tournament | variant quick | starts 2h": ["tournament quick 2h", "tournament 2h quick", "quick tournament in 2h"],
    "tournament | starts 2h": ["tournament starts: 2h", "tournament starts=2h", "start a tournament, starting in 2h"],
    "tournament | starts 30 minutes": ["tournament in 30 minutes", "tourney 30 minutes from now"],
    "tournament | starts 1 hour": ["tournament in an hour"],
    "tournament | starts tomorrow": ["tournament tomorrow"],
    "tournament | rules jokers packs=2 | starts 1h 30m": ["tournament jokers in 1h 30m packs=2"],
    "casino | bet 10 | tie 4": ["casino tie=4 10", "bet 10 chips, tie 4", "casino bet: 10 tie: 4"],
    "accept": ["yes", "yes please thanks", "I accept the challenge"],
    "accept | cut top": ["accept top", "accept cut: top"],
    "decline": ["no thanks", "decline the invitation"],
    "declare": ["I declare war!"],
    "forfeit": ["forfeit", "Forfeit!"],
    "quit": ["quit", "I give up", "resign", "leave the game", "can I forfeit?", "forfeit?"],
    "cancel": ["cancel", "cancel my challenge", "withdraw"],
    "show": ["show my game", "show me the board", "resume"],
    "status": ["status", "my cards", "game status"],
    "odds": ["who's winning?", "show the odds"],
    "verify | game 0a1b2c3d": ["verify game 0a1b2c3d", "verify game: 0a1b2c3d"],
    "stats": ["score", "my stats", "show me my record", "stats me"],
    "stats | member B": ["score for <bob>", "stats of <bob>, please"],
    "leaderboard": ["top", "top 10", "show the leaderboard", "high scores"],
    "leaderboard | by wins | period month": ["leaderboard month wins", "leaderboard by: wins period: month"],
    "leaderboard | period month": ["top this month", "monthly leaderboard"],
    "leaderboard | by wars | period all": ["leaderboard by wars of all time"],
    "leaderboard | by daily": ["daily leaderboard", "top today"],
    "leaderboard | by rating": ["rating leaderboard", "top elo"],
    "rules": ["rules of war", "what are the rules"],
    "rules | variant tactics": ["tactics rules", "rules for tactics"],
    "rules | variant auto war": ["explain auto war"],
    "help": ["?", "--help", "how do I play?", "help me", "/war help"],
    "help | topic rules": ["help rules", "house rules"],
    "help | topic leaderboard": ["help top"],
    "help | topic forfeit": ["how do I give up", "forfeit help"],
    "help | topic admin": ["admin help", "help admin"],
    "help | topic cards": ["help cards"],
    "privacy | action forget": ["forget me", "privacy delete"],
    "privacy | action mute": ["mute"],
    "admin set | name turn-seconds | value 5m": [
        "admin set turn-seconds 5m",
        "admin set turn seconds to 5m",
        "set turn_seconds=5m",
        "admin set name: turn-seconds value: 5m",
    ],
    "admin set | name time-zone | value New York": ["admin set time zone New York", "admin set timezone: New York"],
    "admin remove | member U024BE7LH": ["admin remove U024BE7LH"],
    "admin ban | member U024BE7LH": ["admin ban U024BE7LH"],
    "admin unban | member 1400000000000000001": ["admin unban 1400000000000000001"],
    "admin end": ["admin end the tournament"],
}


@pytest.mark.parametrize(("text", "meaning"), [(text, it) for it, texts in PHRASINGS.items() for text in texts])
def test_a_phrasing_means_what_its_writer_did(text, meaning):
    assert read(text) == meaning


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("challenge bob", "I don't know bob. To name a member"),
        ("play An", "I don't know An."),
        ("vs 田中 quick", "I don't know 田中."),
        ("play @bob", "@bob reached me as plain text"),
        ("challenge @here @bob", "@bob reached me as plain text"),
        ("@help", "@help reached me as plain text"),
        ("play tactcs", "Did you mean tactics?"),
        ("stats bob", "I don't know bob."),
        ("admin ban bob", "I don't know bob."),
        ("admin end game", "I don't know game."),
        ("challenge <bob> @here", "/war challenge @opponent or /war challenge?"),
        ("solo quick classic", "quick or classic?"),
        ("top wins wars", "/war leaderboard wins or /war leaderboard wars?"),
        ("tactics", "/war solo tactics or /war challenge tactics?"),
        ("start", "/war challenge or the Start button"),
        ("join", "press Join"),
        ("play again", "press Rematch"),
        ("rematch <bob>", "press Rematch"),
        ("top this week", "I don't know week."),
        ("scroe", "Did you mean /war score?"),
    ],
)
def test_doubtful_text_starts_nothing(text, answer):
    assert answer in refusal_of(text)


@pytest.mark.parametrize("text", ["forfiet", "admin rest", "admin bam", "admin remov", "declin", "privacy forgt"])
def test_a_near_miss_is_never_answered_with_something_destructive(text):
    assert not any(re.search(f"Did you mean (/war )?{name}", refusal_of(text)) for name in (*DESTRUCTIVE, "forget"))


WORDS = sorted({*BY_NAME, *FILLER, *(word for words in SYNONYMS.values() for word in words), "quick", "5m", "=", "?"})


@seeded(300)
@given(st.lists(st.sampled_from([*WORDS, "<bob>"]) | st.text(max_size=4), max_size=5), st.integers(0, 5))
def test_any_text_is_read_or_refused_and_an_unresolved_name_is_never_an_open_challenge(words, at):
    for name in ("bob", "@bob"):
        try:
            invocation = parse(typed(" ".join([*words[:at], name, *words[at:]])))
        except Refusal:
            continue
        assert name in " ".join(invocation.options.values())
        assert invocation.command != "challenge" or name in invocation.options["rules"]
