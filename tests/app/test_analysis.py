import json
import subprocess
import sys

import pytest
import typer
from typer.testing import CliRunner

from bot.app.analysis import replay, simulate, verify
from bot.games import Rules, commitment, deal, parse_rules, play_out, verify_code
from bot.games.analysis.simulation import play_games
from tests.games.playing import SECRET
from tests.games.test_tactics import dealt, picks

app = typer.Typer()
for command in (replay, simulate, verify):
    app.command()(command)

CODE = verify_code(play_out(deal(Rules(), 2, SECRET, "oak")))


def warbot(*arguments):
    return CliRunner().invoke(app, arguments, catch_exceptions=False)


def hands(*cards):
    return [part for hand in cards for part in ("--hand", hand)]


@pytest.mark.parametrize(
    ("arguments", "summary"),
    [
        (hands("as, K♦\ufe0f t♣", "2c 3C 4c"), ("win", 1, 3, 0, [6, 0])),
        (hands("2C", "3C", "4C"), ("win", 3, 1, 0, [0, 0, 3])),
        (hands("2C 5C", "2C 5C"), ("draw", None, 1, 1, [0, 0])),
    ],
)
def test_replay_prints_json(arguments, summary):
    printed = json.loads(warbot("replay", *arguments, "--json").stdout)
    assert printed == dict(zip(("outcome", "winner", "battles", "wars", "cards"), summary, strict=True))


def test_replay_detects_a_deal_that_never_ends():
    arguments = ["replay", *hands("KC 4C", "7D 9D 8H"), "--rules", "pickup=winner-first"]
    assert json.loads(warbot(*arguments, "--json").stdout)["outcome"] == "endless"
    assert "Endless: it is repeating itself" in warbot(*arguments).stdout


def test_replay_shows_each_battle_and_each_round():
    assert warbot("replay", *hands("9C 8C 2C JC", "3D 8D 4D 10D"), "--variant", "basic").stdout.splitlines() == [
        " Battle   #1   #2",
        "      1   9♣   3♦   #1 takes 2 (5–3)",
        "      2   8♣   8♦   tie",
        "    war   J♣  10♦   down: #1 2♣, #2 4♦; #1 takes 6 (8–0)",
        "",
        "Seat 1 wins after 2 battles and 1 war: nobody else has a card.",
    ]


def test_replay_leaves_out_the_middle_of_a_very_long_game():
    rules = "pickup=winner-first goal=battles:600"
    assert "battles not shown" in warbot("replay", *hands("KC 4C", "7D 9D 8H"), "--rules", rules).stdout


def test_simulate_gives_the_figures_that_one_process_would():
    printed = json.loads(warbot("simulate", "--games", "120", "--variant", "quick", "--seed", "3", "--json").stdout)
    figures = play_games(parse_rules(variant="quick"), 2, 3, range(120))
    assert printed == {
        "games": 120,
        "mean_battles": figures.mean_battles,
        "median_battles": figures.percentile(50),
        "p95_battles": figures.percentile(95),
        "mean_wars": figures.mean_wars,
        "wins": [figures.wins[0], figures.wins[1]],
        "draws": figures.draws,
        "endless": 0,
    }


@pytest.mark.parametrize("rules", ["goal=wars:3", "goal=battles:1"])
def test_simulate_draws_a_histogram_of_every_game(rules):
    table, histogram = warbot("simulate", "--games", "40", "--players", "3", "--rules", rules).stdout.split("by length")
    assert "Seat 3 wins" in table
    assert sum(int(line.split()[-1]) for line in histogram.splitlines()[1:]) == 40


def test_simulate_reports_the_house_edge():
    arguments = ["simulate", "--games", "500", "--variant", "casino", "--rules", "surrender"]
    edge = json.loads(warbot(*arguments, "--json").stdout)["house_edge"]
    assert f"{edge:.2%}" in warbot(*arguments).stdout


def test_simulate_seats_a_bot_of_each_level():
    arguments = ["simulate", "--games", "40", "--variant", "gops", "--bots", "Steady, easy easy"]
    steady, *easy = json.loads(warbot(*arguments, "--json").stdout)["mean_points"]
    assert len(easy) == 2
    assert steady > max(easy)
    assert f"Seat 1 (steady), mean points {steady:.1f}" in " ".join(warbot(*arguments).stdout.split())
    assert len(json.loads(warbot(*arguments[:5], "--json").stdout)["mean_points"]) == 2


def test_verify_shows_every_pick():
    game = picks(dealt("cards=3"), "2 2", "3 A")
    first, second, third = game.tactics.prizes
    assert warbot("verify", verify_code(game)).stdout.splitlines()[:7] == [
        " Battle   #1   #2",
        f"      1   2♠   2♥   prize {first}: a war",
        f"      2   3♠   A♥   prize {second}: #1 takes {first + second}",
        f"      3   A♠   3♥   prize {third}: #2 takes {third}",
        f" Points    {first + second}    {third}",
        "",
        "Rules    tactics cards=3",
    ]


def test_verify_prints_the_result_and_the_hash():
    done = warbot("verify", CODE, "--hash", commitment(SECRET).upper())
    assert done.exit_code == 0
    assert all(fact in done.stdout for fact in ("Verified", "wins after", "'oak'", commitment(SECRET)))
    assert "Verified" not in warbot("verify", CODE).stdout


def test_verify_takes_the_start_of_the_hash_that_a_board_shows():
    assert "Only the whole hash binds" in warbot("verify", CODE, "--hash", commitment(SECRET)[:12]).stdout
    assert warbot("verify", CODE, "--hash", commitment(SECRET)[1:13]).exit_code == 1


def test_verify_fails_against_the_hash_of_another_game():
    done = warbot("verify", CODE, "--hash", commitment(b"another game"))
    assert (done.exit_code, done.stdout) == (1, "")
    assert "another game" in done.stderr


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        (["replay"], "two or more"),
        (["replay", *hands("AS")], "two or more"),
        (["replay", *hands("AS", " ")], "Hand 2 has 0 cards"),
        (["replay", *hands("AS", "2C " * 1001)], "1 to 1,000"),
        (["replay", *hands(*["AS"] * 9)], "2 to 8"),
        (["replay", *hands("AS", "1OH")], "Did you mean 10H"),
        (["replay", *hands("AS", "KS"), "--variant", "casino"], "simulate"),
        (
            ["replay", "--variant", "tactics"],
            "picks, not hands. To replay a finished game, give its code to warbot verify",
        ),
        (["replay", CODE], "warbot verify"),
        (["replay", "AS KD"], "--hand"),
        (["simulate", "--bots", "easy,easy"], "no levels"),
        (["simulate", "--variant", "gops", "--bots", "hard"], "for each seat"),
        (["simulate", "--variant", "gops", "--bots", "easy,easy", "--players", "3"], "for each seat"),
        (["simulate", "--variant", "gops", "--bots", "hard,easy,easy"], "two seats only"),
        (["simulate", "--variant", "gops", "--bots", "hard,clever"], "hard, steady or easy"),
        (["simulate", "--variant", "gops", "--rules", "bot=hard"], "--bots"),
        (["simulate", "--games", "0"], "1 to 10,000,000"),
        (["simulate", "--games", "10000001"], "1 to 10,000,000"),
        (["simulate", "--variant", "basci"], "Did you mean basic"),
        (["simulate", "--rules", "jokres"], "Did you mean jokers"),
        (["simulate", "--variant", "steal", "--players", "5"], "2 to 4"),
        (["simulate", "--variant", "casino", "--players", "5"], "dealer"),
        (["simulate", "--variant", "casino", "--rules", "jokers"], "no rule"),
        (["verify", CODE[:-1]], "mistyped"),
        (["verify", CODE, "--hash", ""], "64 digits"),
        (["verify", CODE, "--hash", commitment(SECRET)[:11]], "12 to 64"),
    ],
)
def test_bad_input_gets_one_line_and_status_2(arguments, says):
    done = warbot(*arguments)
    assert (done.exit_code, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert says in done.stderr


def test_the_commands_load_no_heavy_library():
    heavy = "{'PIL', 'discord', 'slack_bolt', 'aiohttp', 'redis'}"
    program = f"import sys, bot.app.analysis; print({heavy} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stdout == "set()\n"
