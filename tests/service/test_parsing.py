import pytest

from bot.chat import Invocation, Mention, Typed
from bot.service.core.parsing import parse
from bot.views.refusals import Refusal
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
        (("admin rest",), "Did you mean /war admin reset?"),
        (("quick",), "Did you mean /war solo quick?"),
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
