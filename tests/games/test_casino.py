from itertools import count

import msgspec
import pytest

from bot.games import IllegalMove, RulesError
from bot.games.casino import CasinoRules, Hand, Result, deal_hand, go_to_war, parse_casino_rules, surrender
from bot.games.engine.shuffle import secret_from
from tests.games.playing import SECRET


def hands(rules):
    return (deal_hand(rules, 10, 3, secret_from(0, number)) for number in count())


@pytest.mark.parametrize(
    ("words", "result", "on_the_bet", "on_the_tie"),
    [
        ("", Result.WON, 10, -3),
        ("", Result.LOST, -10, -3),
        ("", Result.WON_WAR, 10, 30),
        ("", Result.LOST_WAR, -20, 30),
        ("", Result.TIED_WAR, 10, 30),
        ("bonus", Result.WON_WAR, 10, 30),
        ("bonus", Result.TIED_WAR, 20, 30),
    ],
)
def test_what_each_result_pays(words, result, on_the_bet, on_the_tie):
    finished = (go_to_war(hand) if hand.waiting else hand for hand in hands(parse_casino_rules(words)))
    hand = next(hand for hand in finished if hand.result is result)
    assert (hand.net, hand.tie_net) == (on_the_bet + on_the_tie, on_the_tie)
    player, dealer = hand.player_war or hand.player, hand.dealer_war or hand.dealer
    assert (player.rank >= dealer.rank) == (on_the_bet > 0)


def test_a_stored_tie_can_be_surrendered_for_half_or_fought_but_only_once():
    tie = next(hand for hand in hands(CasinoRules()) if hand.waiting)
    assert go_to_war(msgspec.json.decode(msgspec.json.encode(tie), type=Hand)) == go_to_war(tie)
    assert (tie.player_war, surrender(tie).net) == (None, 30 - 5)
    with pytest.raises(IllegalMove):
        go_to_war(surrender(tie))


def test_one_pack_never_deals_a_card_twice():
    ties = (hand for hand in hands(CasinoRules(packs=1)) if hand.waiting)
    for hand in (go_to_war(next(ties)) for _ in range(100)):
        assert len({hand.player, hand.dealer, hand.player_war, hand.dealer_war}) == 4


@pytest.mark.parametrize(("bet", "tie_bet"), [(0, 0), (-2, 0), (5, 0), (2, -1)])
def test_a_bet_is_even_and_positive(bet, tie_bet):
    with pytest.raises(RulesError):
        deal_hand(CasinoRules(), bet, tie_bet, SECRET)


def test_casino_war_takes_only_its_own_rules():
    assert parse_casino_rules("Packs=8, bonus", live=True) == CasinoRules(packs=8, bonus=True)
    assert parse_casino_rules("surrender").surrender
    for words, says in [
        ("surrender", "simulations"),
        ("deck=24", "only packs"),
        ("bonsu", "bonus"),
        ("packs=9", "1 to 8"),
    ]:
        with pytest.raises(RulesError, match=says):
            parse_casino_rules(words, live=True)
