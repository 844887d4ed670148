import base64
import hashlib

import msgspec
import pytest

from bot.games import CodeError, IllegalMove, Rules, deal, play_out, verify, verify_code
from tests.games.playing import SECRET, hands

# Codes that people hold must verify for ever. If one of these fails, add a version; never change a line here.
VERSION_1 = [
    # classic
    ("w1s3cbaaabaibqibiga4eascqlbqgq4d5aaktwg3dbonzwsy5asb7rhb2z", 1, "all-cards", 312, 26),
    # drunkard goal=shed
    ("w1s3cbaaicamcakbqhbaequcymbuha6effopb3zq47aougi4tvnzvwc4tevftw6ylmhvzwqzlescmyyhez", 1, "shed", 27, 3),
    # razboi jokers packs=2
    (
        "w1s3cbaaqdaqcqmbyibefawdanbyhraendn5qwwbvgojqxuytpngxhayldnnzt2mranjxwwzlsooizgnqaaa43lcno",
        4,
        "all-cards",
        74,
        8,
    ),
    # tod-und-leben
    ("w1s3cbaayeaudaocajbifqydiob4ibcevaakwxi33efv2w4zbnnrswezloucimstswxi", 0, "most-cards", 11, 2),
    # peace jokers=split underdog=6 auto-war=2
    (
        "w1s3cbabafaydqqcikbmga2dqpcairee5aaksxazlbmns5sitkn5vwk4tthvzxa3djoqq"
        "gc5lun4wxoylshuzca5lomrsxezdpm46tnebvimlo6",
        0,
        "all-cards",
        31,
        5,
    ),
    # basic pickup=high-first
    ("w1s3cbabiga4eascqlbqgq4dyqcejbgffaassweyltnfr3c4djmnvxk4b5nbuwo2bnmzuxe43uscmtwvgc", 1, "all-cards", 79, 3),
    # steal deck=24
    (
        "w1s3cbabqhbaequcymbuha6earcijrifnaaosxg5dfmfwkozdfmnvt2mrus6jqcaacsma"
        "qcbetauaafeyiaaazgeabasjr2aacsmoqcl47azm2w",
        1,
        "all-cards",
        22,
        3,
    ),
]
CODE = VERSION_1[0][0]


def sealed(*fields):
    """A code made as docs/fair-deal.md says."""
    payload = msgspec.msgpack.encode(fields)
    return "w1" + base64.b32encode(payload + hashlib.sha256(payload).digest()[:4]).decode().rstrip("=").lower()


@pytest.mark.parametrize(("code", "winner", "reason", "battles", "wars"), VERSION_1, ids=range(len(VERSION_1)))
def test_version_1_is_frozen(code, winner, reason, battles, wars):
    game = verify(code)
    assert (game.outcome.winner, game.outcome.reason, game.battles, game.wars) == (winner, reason, battles, wars)


def test_the_code_has_the_format_in_the_manual():
    assert verify_code(play_out(deal(Rules(), 2, SECRET, "oak"))) == sealed(SECRET, "oak", 2, "classic", "", [])


def test_a_code_survives_being_pasted():
    assert verify(f" `{CODE[:20].upper()}\n{CODE[20:]}` ") == verify(CODE)


def test_any_one_wrong_or_missing_character_is_refused():
    for place, letter in enumerate(CODE):
        for wrong in {"", "a", "b", "1", "é"} - {letter}:
            with pytest.raises(CodeError):
                verify(CODE[:place] + wrong + CODE[place + 1 :])


@pytest.mark.parametrize(
    "fields",
    [
        (SECRET, "", 2),
        (b"short", "", 2, "classic", "", []),
        (SECRET, "", 10**9, "classic", "", []),
        (SECRET, "", 2, "poker", "", []),
        (SECRET, "", 2, "classic", "packs=99", []),
        (SECRET, "", 2, "classic", "", [[10**9, 0, 0]]),
        (SECRET, "", 2, "classic", "", [[-1, 0, 0]]),
        (SECRET, "", 2, "classic", "", [[0, 5, 0]]),
        (SECRET, "", 2, "classic", "", [[0, 0, 1]]),
        (SECRET, "", 2, "classic", "", [[0, 0, 0], [1, 1, 0]]),
        (SECRET, "", 2, "steal", "", [[1, 0, 999]]),
    ],
)
def test_a_well_formed_code_for_an_impossible_game_is_refused(fields):
    with pytest.raises(CodeError, match="played by the rules"):
        verify(sealed(*fields))


@pytest.mark.parametrize("game", [deal(Rules(), 2, SECRET), play_out(hands("2C", "3C"))])
def test_only_a_dealt_and_finished_game_has_a_code(game):
    with pytest.raises(IllegalMove):
        verify_code(game)
