import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.cards import Rank
from bot.games import (
    VARIANTS,
    Fighters,
    Goal,
    Jokers,
    Rules,
    RulesError,
    RunOut,
    deal,
    find_variant,
    parse_rules,
    rule_words,
    seat_range,
    split_variant,
    suggest_rules,
)
from tests.games.playing import SECRET
from tests.games.strategies import seeded, tables


@pytest.mark.parametrize(
    ("words", "rules"),
    [
        ("", Rules()),
        ("JOKERS,Face-Down=1\u00a0 run-out = LOSE", Rules(jokers=Jokers.ON, face_down=1, run_out=RunOut.LOSE)),
        ("jokers jokers=off", Rules()),
        ("facedown=rank low_wins=yes", Rules(face_down="rank", low_wins=True)),
        ("goal=wars:7", Rules(goal=Goal.WARS, target=7)),
        ("goal=wars:7 goal=onepass", Rules(goal=Goal.ONE_PASS)),
        ("auto-war=T underdog=queens", Rules(auto_war=Rank.TEN, underdog=Rank.QUEEN)),
        ("jokers auto-war=joker", Rules(jokers=Jokers.ON, auto_war=Rank.JOKER)),
    ],
)
def test_rules_are_read_as_people_type_them(words, rules):
    assert parse_rules(words) == rules


def test_rules_apply_on_top_of_the_variant():
    assert parse_rules("low-beats-ace=off face-down=2", "drunkard") == Rules(deck=36, face_down=2, max_seats=4)


@pytest.mark.parametrize(
    ("words", "says"),
    [
        ("jokres", "Did you mean jokers?"),
        ("run-out=loose", "Did you mean run-out=lose?"),
        ("shed", "Did you mean goal=shed?"),
        ("jokers razbio", "Did you mean the variant razboi?"),
        ("pianitsa", "Did you mean the variant drunkard?"),
        ("Basic", "basic is a variant"),
        ("zzz", "The rules are face-down"),
        ("face-down=10", "0 to 9"),
        ("face-down=-1", "0 to 9"),
        ("deck", "needs a value"),
        ("deck=40", "52, 36, 32 or 24"),
        ("packs=9", "1 to 8"),
        ("goal=wars", "takes a number"),
        ("goal=wars:0", "takes a number"),
        ("goal=battles:" + "9" * 5000, "takes a number"),
        ("goal=wars3", "goal takes"),
        ("underdog=joker", "a rank"),
        ("jokers " * 51, "too many"),
        ("auto-war=2 face-down=rank", "no tied rank"),
        ("auto-war=joker", "needs jokers"),
        ("auto-war=2 deck=36", "has none"),
        ("threes-beat-faces deck=32", "has none"),
        ("underdog=6 face-down=0", "face-down cards"),
        ("low-wins low-beats-ace", "already"),
        ("ace=low fours-beat-aces", "already"),
        ("goal=one-pass run-out=draw", "everybody runs out"),
    ],
    ids=lambda text: text[:30],
)
def test_a_refusal_gives_the_nearest_word_or_the_reason(words, says):
    with pytest.raises(RulesError) as refusal:
        parse_rules(words)
    assert says in str(refusal.value)


@pytest.mark.parametrize(
    ("words", "variant", "most"),
    [
        ("", "classic", 8),
        ("", "drunkard", 4),
        ("", "steal", 4),
        ("", "tod-und-leben", 2),
        ("underdog=6", "classic", 2),
        ("run-out=draw", "classic", 2),
        ("jokers=split", "classic", 2),
    ],
)
def test_a_wrong_number_of_players_is_refused(words, variant, most):
    assert seat_range(parse_rules(words, variant, seats=most)) == range(2, most + 1)
    for seats in (1, most + 1):
        with pytest.raises(RulesError, match=f"players, not {seats}"):
            parse_rules(words, variant, seats=seats)


def test_chat_limits_the_packs_and_helps_a_big_table():
    assert parse_rules(seats=4, live=True) == parse_rules(seats=5) == Rules()
    assert parse_rules(seats=5, live=True) == Rules(packs=2, fighters=Fighters.TIED)
    assert parse_rules("packs=1", seats=5, live=True) == Rules(fighters=Fighters.TIED)
    with pytest.raises(RulesError, match="at most 2 packs"):
        parse_rules("packs=3", live=True)


@pytest.mark.parametrize("rules", [Rules(deck=40), Rules(face_down=-1), Rules(goal=Goal.WARS), Rules(packs=0)])
def test_rules_made_in_python_are_checked_at_the_deal(rules):
    with pytest.raises(RulesError):
        deal(rules, 2, SECRET)


@pytest.mark.parametrize(
    ("typed", "name"),
    [("Război", "razboi"), ("P’yanitsa", "drunkard"), ("TOD UND LEBEN", "tod-und-leben"), ("Steal War", "steal")],
)
def test_a_variant_is_found_by_any_spelling_and_among_other_words(typed, name):
    assert find_variant(typed) is VARIANTS[name]
    assert split_variant(f"jokers, {typed} ace=low") == (VARIANTS[name], "jokers ace=low")


def test_words_without_a_variant_are_left_alone():
    assert split_variant("jokers goal=wars:3") == (None, "jokers goal=wars:3")
    assert split_variant("quick ?") == (VARIANTS["quick"], "?")
    with pytest.raises(RulesError, match="Did you mean classic"):
        find_variant("clasic")


@seeded(60)
@given(tables())
def test_canonical_words_give_the_same_rules_back(table):
    rules, _ = table
    for variant in VARIANTS.values():
        if variant.name != "casino" and (variant.rules.steal, variant.rules.max_seats) == (
            rules.steal,
            rules.max_seats,
        ):
            assert parse_rules(rule_words(rules, variant.rules), variant) == rules


@seeded(80)
@given(st.lists(st.sampled_from(["goal", "wars", "deck", "jokers", "=", ":", " ", "²", "٣", "x" * 300]) | st.text()))
def test_anything_typed_is_read_or_briefly_refused(pieces):
    text, refusals = "".join(pieces), []
    for read in (parse_rules, find_variant, split_variant):
        try:
            read(text)
        except RulesError as error:
            refusals.append(str(error))
    assert all(len(refusal) < 300 and "\n" not in refusal for refusal in refusals)
    assert all(len(field) <= 100 for field in suggest_rules(text))


@pytest.mark.parametrize(
    ("typed", "first"),
    [
        ("", "jokers"),
        ("jok", "jokers"),
        ("jokers run", "jokers run-out=last-card"),
        ("goal=wars:7", "goal=wars:7"),
        ("pikup", "pickup=shuffled"),
        ("ace=low ", "ace=low"),
    ],
)
def test_suggestions_complete_the_whole_field_with_playable_rules(typed, first):
    suggestions = suggest_rules(typed)
    assert suggestions[0] == first
    assert len(set(suggestions)) == len(suggestions) <= 25
    for field in suggestions:
        parse_rules(field, live=True)
