"""`warbot play` as a process: in a real pseudo-terminal, and with none."""

import os
import re
import select
import signal
import subprocess
import sys
from contextlib import ExitStack

import pytest

from adapters.terminal import platform

termios = pytest.importorskip("termios", reason="Windows has no pseudo-terminals")

PLAY = [sys.executable, "-c", "from bot.app.cli import main; main()", "play"]
ESCAPE = re.compile(r"\x1b\[[0-?]*[@-~]")
PROOF = r"warbot verify --hash [0-9a-f]{64} \S+"
COLOUR = re.compile(r"\x1b\[(\d+;)*[349]\d[;m]")


class Terminal:
    def __init__(self, *arguments, **options):
        self._ours, self._theirs = os.openpty()
        termios.tcsetwinsize(self._theirs, (24, 80))
        self.modes_before = self.modes()
        self.output = b""
        self._read_up_to = 0
        streams = dict.fromkeys(("stdin", "stdout", "stderr"), self._theirs)
        self.process = subprocess.Popen([*PLAY, *arguments], **streams, **options)

    def modes(self):
        return termios.tcgetattr(self._theirs)

    def type(self, keys):
        os.write(self._ours, keys.encode())

    def expect(self, pattern):
        """Read on until `pattern` shows, and return what it matched."""
        while not (found := re.compile(pattern).search(self._text(), self._read_up_to)):
            assert select.select([self._ours], [], [], 20)[0], f"no {pattern!r} in {self._text()[-2000:]}"
            self.output += os.read(self._ours, 65536)
        self._read_up_to = found.end()
        return found[0]

    def close(self):
        self.process.kill()
        self.process.wait()
        os.close(self._ours)
        os.close(self._theirs)

    def _text(self):
        return ESCAPE.sub("", self.output.decode(errors="ignore"))


@pytest.fixture
def options(tmp_path):
    env = {"WAR_DATA_DIR": str(tmp_path), "TERM": "xterm-256color", "PYTHONUTF8": "1"}
    return lambda **more: {"cwd": tmp_path, "env": env | more}


@pytest.fixture
def terminal(options):
    with ExitStack() as cleanup:

        def start(*arguments, **env):
            started = Terminal(*arguments, **options(**env))
            cleanup.callback(started.close)
            return started

        yield start


def test_the_platform_is_off_unless_play_turns_it_on():
    assert platform.adapter({}) is None
    assert platform.adapter({"WAR_PLAY": "1"}).timed is False


def test_a_game_is_played_by_single_keys_to_its_end_and_a_rematch(terminal):
    game = terminal("--variant", "quick")
    game.expect("The cards are dealt")
    game.type("\x1b[Ar")  # the up arrow ends in an A, which must not start the autopilot
    game.expect("dealt out evenly")
    game.type("n")
    game.expect(r"\[space/d\] I declare war!")
    game.type("\r")
    game.expect(r"de +clare +WAR!")
    game.type("a")
    game.expect(r"\[m\] Rematch")
    game.type("m")
    game.expect("The cards are dealt")
    game.type("x")
    game.expect(r"\[1\] Forfeit")
    game.type("1q")
    assert game.expect("forfeited")
    game.expect("wins")
    game.expect(PROOF)
    assert game.process.wait(20) == 0
    assert COLOUR.search(game.output.decode(errors="ignore"))


def test_ctrl_c_restores_the_terminal_and_the_game_is_resumed_before_any_other(terminal, options):
    first = terminal(NO_COLOR="1")
    first.expect("The cards are dealt")
    first.type(" ")
    cards = first.expect(r"turns \w+[♣♦♥♠]")
    first.type("\x03")
    first.expect("`warbot play` resumes it")
    assert first.process.wait(20) == 0
    assert first.modes() == first.modes_before
    assert b"\x1b[?1049l" in first.output  # it left the alternate screen
    assert not COLOUR.search(first.output.decode())

    others = [subprocess.Popen(PLAY, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, **options()) for _ in range(2)]
    results = [other.communicate(timeout=30)[0].decode() for other in others]
    assert [other.returncode for other in others] == [0, 0]
    assert len({re.search(r"game (\w+) ", result.splitlines()[-1] + result)[1] for result in results}) == 2

    second = terminal("--variant", "peace")
    second.expect(re.escape(cards))
    second.expect("unfinished game comes first. Forfeit ends it")
    second.process.send_signal(signal.SIGTERM)
    second.expect("resumes it")
    assert second.process.wait(20) == 0
    assert second.modes() == second.modes_before


def test_a_dumb_terminal_gets_plain_lines_and_can_play_to_the_end(terminal):
    game = terminal(TERM="dumb")
    game.expect(r"(?s)Quick War.*\[q\] quit")
    game.type("n\n")  # as from a terminal that sends whole lines
    game.expect(r"\[space/d\] I declare war!")
    game.type("s")
    game.expect(r"turned the \w+ of (Clubs|Diamonds|Hearts|Spades)")
    game.expect("There has been 1 war")
    game.type("a")
    game.expect(r"\[m\] Rematch")
    game.type("q")
    game.expect(PROOF)
    assert game.process.wait(20) == 0
    assert not re.search("[\x1b\u2500-\u259f]", game.output.decode())


def test_tactics_is_played_with_a_key_for_each_card(terminal):
    game = terminal("tactics", "--rules", "cards=3 ties=discard bot=easy")
    game.expect(r"\[a\] A +\[2\] 2 +\[3\] 3 +\[p\] Autopilot")
    game.type("a")
    game.expect("Battle 2")
    game.type("3")
    game.expect(r"\[m\] Rematch")
    game.type("q")
    game.expect(PROOF)
    assert game.process.wait(20) == 0


def test_with_no_terminal_it_plays_itself_and_prints_plain_text_in_any_encoding(options):
    arguments = [*PLAY, "--variant", "steal", "--rules", "jokers"]
    done = subprocess.run(arguments, input=b"", capture_output=True, check=True, **options(PYTHONIOENCODING="ascii"))
    assert re.search(rb"\d+ battles? - \d+ wars?", done.stdout)
    assert b"Steal War" in done.stdout
    assert re.search(PROOF, done.stdout.decode())
    assert b"\x1b" not in done.stdout
    assert done.stderr == b""
