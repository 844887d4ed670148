"""Version 1 of the records and the button ids. Every later version must pass these with the fixtures unchanged."""

import json
from pathlib import Path

import pytest

from bot.records import DamagedRecord, NewerFormat, Purse, decode
from bot.views.buttons import ButtonId, Verb
from tests.club import open_club
from tests.standins.chat import Message

FIXTURES = Path(__file__).parents[1] / "fixtures"
RECORDS = {
    key.decode(): data
    for key, _, data in (line.partition(b" ") for line in (FIXTURES / "records-v1.txt").read_bytes().splitlines())
}
BOARDS = {
    name: Message(text="", **board) for name, board in json.loads((FIXTURES / "boards-v1.json").read_bytes()).items()
}
VERBS = """accept decline join leave start flip next declare auto quit forfeit rematch look steal play tops top
enter withdraw begin raise surrender again forget reset cancel"""


@pytest.fixture
async def club(store):
    async with open_club("memory", store) as club:
        await club.load(RECORDS)
        for board in BOARDS.values():
            club.chat.show(board)
        yield club


def test_the_fixture_holds_every_kind_of_record_and_each_opens_whole():
    kinds = {"casino", "channel", "game", "member", "pair", "purse", "removal", "settings", "stats", "tournament"}
    assert {key.partition(":")[0] for key in RECORDS} == kinds
    for key, data in RECORDS.items():
        stored, opened = json.loads(data), json.loads(decode(key, data).encode())
        assert opened.pop("v") >= stored.pop("v")
        players = [*opened.get("players", ()), *filter(None, [opened.get("player")])]
        assert all(player.pop() == "" for player in players)  # their language, which version 1 did not know
        assert {field: opened[field] for field in stored} == stored


@pytest.mark.parametrize(
    ("id", "wins", "members"),
    [
        ("member0:member1", {}, {"member0", "member1"}),
        ("@ann:a.org:@bob:b.org", {"@bob:b.org": 1}, {"@ann:a.org", "@bob:b.org"}),
    ],
)
def test_a_head_to_head_learns_whose_it_is(id, wins, members):
    assert set(decode(f"pair:{id}", json.dumps({"v": 1, "id": id, "wins": wins}).encode()).members) == members


@pytest.mark.parametrize(
    ("board", "member", "label", "shows"),
    [
        ("invitation", "bob", "Accept", "27 cards"),
        ("lobby", "alice", "Start", "The cards are dealt"),
        ("tie", "bob", "I declare war!", "Alice · 29 cards\nturns J♥, then A♣ · 💥 wins the war"),
        ("endless", "alice", "Autopilot", "1,076 battles · 11 wars"),
        ("casino", "alice", "Go to war", "Alice now has 1,042 chips"),
        ("finished", "alice", "Rematch", "Alice challenges Bob"),
        ("steal", "alice", "Look at my card", "Your card is"),
    ],
)
async def test_a_posted_button_goes_on_with_the_stored_game(club, board, member, label, shows):
    shown = await club.act(club.chat.press(getattr(club, member), BOARDS[board], label))
    assert shows in shown[0].text


async def test_stored_timers_and_results_still_hold(club):
    assert "checks out" in (await club.ask(club.alice, "verify")).text
    assert "1 win" in (await club.post(club.alice, "leaderboard")).text
    for _ in range(4):
        await club.pass_time(3600)
    assert "59 battles · 5 wars" in club.chat.now(BOARDS["steal"]).text
    assert "is the champion" in club.chat.now(BOARDS["bracket"]).text
    await club.pass_time(7 * 24 * 3600)
    assert not await club.dump()


@pytest.mark.parametrize("verb", VERBS.split())
def test_every_button_id_still_parses(verb):
    assert ButtonId.parse(f"w1:{verb}:0a1b2c3d:7:K") == (Verb(verb), "0a1b2c3d", 7, "K")
    assert str(ButtonId(Verb(verb), "0a1b2c3d", 7)) == f"w1:{verb}:0a1b2c3d:7"


def test_every_record_carries_its_version():
    assert Purse(id="1", chips=5).encode() == b'{"v":1,"id":"1","chips":5}'


@pytest.mark.parametrize(
    ("key", "data", "error"),
    [
        ("stats:1", b'{"v":99,"id":"1"}', NewerFormat),
        ("stats:1", b'{"v":1,"id":"1","wins":%d}' % 10**30, DamagedRecord),
        ("pair:1:2", b'{"v":1}', DamagedRecord),
        ("stats:1", b'{"id":["changed"],"v":99}', NewerFormat),
        ("trophy:1", b'{"v":1,"id":"1"}', NewerFormat),
        ("stats:1", b'{"v":1,"id":"2"}', DamagedRecord),
        ("stats:1", b'{"v":1,"id":"1","wins":"many"}', DamagedRecord),
        ("stats:1", b'{"v":1,"id":"\xff"}', DamagedRecord),
        ("stats:1", b"[]", DamagedRecord),
    ],
)
def test_what_cannot_be_read_is_told_apart(key, data, error):
    with pytest.raises(error):
        decode(key, data)
