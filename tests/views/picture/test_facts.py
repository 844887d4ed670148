"""The picture follows the game, and holds nothing that the table may not know."""

import subprocess
import sys
from itertools import islice

import msgspec
import pytest
from msgspec.structs import replace

from bot.cards import Stack
from bot.chat import Picture, Scene, Standing
from bot.games import Phase, declare, flip, forfeit, play_out
from bot.views.picture import chant, picture_of
from tests.views.picture.positions import NAMES, SPARE, TABLES, dealt, double_tie, fought, hands, stops, tie


def shown(game):
    return picture_of(game, NAMES[: game.seats])


def rows(picture):
    return [" ".join(card or "-" for card in place.cards) for place in picture.places]


def standings(picture):
    return [place.standing for place in picture.places]


def test_the_deal_shows_the_stacks_and_no_card():
    picture = shown(dealt(3))
    assert [(place.name, place.stack, place.cards) for place in picture.places] == [(n, 17, ()) for n in NAMES[:3]]


def test_a_battle_shows_the_cards_and_who_took_them():
    picture = shown(hands("9D 2C", "KS 3C 4C"))
    assert (picture.scene, rows(picture)) == (Scene.BATTLE, ["9♦", "K♠"])
    assert [(place.stack, place.lit, place.note) for place in picture.places] == [(1, False, ""), (4, True, "takes 2")]
    assert picture.alt.startswith("Bob takes it. Battle 1. Alice: Nine of Diamonds, stack of 1. Bob: King of Spades")


def test_a_tie_shows_the_stake_and_who_has_yet_to_declare():
    picture = shown(declare(tie(), 1))
    assert (picture.scene, standings(picture)) == (Scene.TIE, [Standing.TO_DECLARE, Standing.DECLARED])
    assert "2 cards at stake" in picture.caption


def test_only_the_cards_that_tied_are_lit_though_everybody_must_declare():
    picture = shown(hands("QD" + SPARE, "5H" + SPARE, "QC" + SPARE))
    assert [place.lit for place in picture.places] == [True, False, True]
    assert set(standings(picture)) == {Standing.TO_DECLARE}


def test_a_decided_war_reveals_its_cards_under_the_chant():
    picture = shown(fought(tie()))
    assert [column.call for column in picture.columns] == ["tie", "I", "de", "clare", "WAR!"]
    assert rows(picture) == ["7♦ 3♣ 10♥ J♠ K♣", "7♠ A♠ 2♦ Q♦ 9♥"]
    assert standings(picture) == [Standing.WON, Standing.PLAYING]


@pytest.mark.parametrize(("rules", "starred"), [("", (1, 3)), ("ace=low", (3,))])
def test_a_fine_card_lost_face_down_is_starred_and_one_kept_is_not(rules, starred):
    picture = shown(fought(hands("7D AC KH 2S QC" + SPARE, "7S AS 2D KD 9H" + SPARE, rules=rules)))
    assert [place.starred for place in picture.places] == [(), starred]


def test_a_second_tie_is_a_double_war_whose_cards_stay_down_until_it_is_decided():
    undecided, decided = shown(double_tie()), shown(fought(double_tie()))
    assert rows(undecided) == ["7♦ ? ? ? K♣", "7♠ ? ? ? K♥"]
    assert rows(decided)[1] == "7♠ A♠ 2♦ Q♦ K♥ 5♦ 6♥ K♦ 8♠"
    assert (undecided.ties, decided.ties, decided.headline) == (2, 2, "DOUBLE WAR!")


def test_a_last_card_moves_along_to_face_each_round():
    picture = shown(fought(fought(hands("7D 3C QD 4C 9C" + SPARE, "7S QH", rules="face-down=1"))))
    assert rows(picture) == ["7♦ 3♣ Q♦ 4♣ 9♣", "7♠ - - - Q♥"]


def test_a_seat_that_stays_out_of_a_war_keeps_its_one_card():
    war = fought(hands("QD 2C AC" + SPARE, "5H" + SPARE, "QC 3C KC" + SPARE, rules="fighters=tied face-down=1"))
    assert rows(shown(war)) == ["Q♦ 2♣ A♣", "5♥", "Q♣ 3♣ K♣"]


def test_players_who_are_out_are_shown_so():
    picture = shown(forfeit(hands("2D", "5H 3C", "9C 4C", "8C 6C"), 1))
    assert [(place.standing, place.note) for place in picture.places[:2]] == [
        (Standing.OUT, "out"),
        (Standing.OUT, "forfeited"),
    ]


def test_the_end_charts_each_seat_from_the_deal_to_the_result():
    game = play_out(dealt(seed=3))
    winner = shown(game).places[game.outcome.winner]
    assert (winner.standing, winner.history[0], winner.history[-1]) == (Standing.WON, 26, 52)


def test_a_draw_crowns_nobody():
    picture = shown(hands("7D", "7S"))
    assert (picture.headline, standings(picture)) == ("A draw", [Standing.PLAYING] * 2)


def test_steal_war_shows_each_pile():
    picture = shown(hands("9D 2C", "KS 3C 4C", variant="steal"))
    assert [(place.stack, place.pile) for place in picture.places] == [(1, 0), (2, 2)]
    assert picture.places[1].pile_top in ("9♦", "K♠")


def test_a_thief_who_also_wins_the_battle_is_noted_for_the_steal():
    moments = (game for seed in range(4) for game in islice(stops(dealt(variant="steal", seed=seed), flip), 200))
    games = [game for game in moments if game.phase is Phase.BETWEEN and game.battle]
    thefts = [game for game in games if [steal.thief for steal in game.battle.steals] == [game.battle.winner]]
    assert thefts
    for game in thefts:
        assert str(game.battle.steals[0].size) in shown(game).places[game.battle.winner].note.split()


def test_a_choice_looks_the_same_whoever_is_choosing():
    choices = [game for game in stops(dealt(4, variant="steal")) if game.phase is Phase.CHOICE]
    assert choices
    for game in choices:
        assert all(shown(replace(game, waiting_for=(seat,))) == shown(game) for seat in game.playing)
        assert {card for place in shown(game).places for card in place.cards} == {"?"}


@pytest.mark.parametrize("table", TABLES)
def test_no_hidden_card_reaches_a_picture_or_its_alt_text(table):
    for game in islice(stops(dealt(*table), flip), 150):
        fight = game.fight
        if fight and not fight.decided:
            rounds = [[replace(lay, down=bytes(len(lay.down))) for lay in lays] for lays in fight.rounds]
            fight = replace(fight, rounds=rounds)
        blanked = replace(
            game,
            secret=bytes(16),
            stacks=tuple(bytes(len(stack)) for stack in game.stacks),
            won=tuple(bytes(max(len(pile) - 1, 0)) + pile[-1:] for pile in game.won),
            aside=b"",
            fight=fight,
        )
        assert shown(blanked) == shown(game)


def test_the_cards_of_an_undecided_war_are_nowhere_in_its_encoding():
    encoded = msgspec.json.encode(shown(double_tie())).decode()
    assert not [card for card in Stack.parse("3C 10H JS AS 2D QD") if str(card) in encoded or card.name in encoded]


@pytest.mark.parametrize("table", TABLES)
def test_every_picture_survives_encoding_and_keeps_its_alt_text_short(table):
    for game in islice(stops(dealt(*table)), 40):
        picture = picture_of(game, ["W" * 80] * game.seats)
        assert msgspec.json.decode(msgspec.json.encode(picture), type=Picture) == picture
        assert len(picture.alt) <= 1000


def test_the_chant_has_a_beat_for_each_card_down():
    assert [len(chant(down)) for down in range(11)] == list(range(11))
    assert chant(3) == ("I", "de", "clare")
    assert chant(5) == ("1", "2", "I", "de", "clare")


def test_gathering_the_facts_does_not_load_pillow():
    code = """if True:
        import sys
        from bot.games import Rules, deal
        from bot.views.language import speaking
        from bot.views.picture import picture_of
        with speaking("ja"):
            picture_of(deal(Rules(), 2, bytes(16)), ["田中", "Bob"])
        sys.exit("PIL" in sys.modules)"""
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
