"""Any playable rules for a game with stacks, with a number of seats that can play them."""

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st

from bot.games import RulesError, parse_rules, seat_range
from bot.games.notation.house_rules import HOUSE_RULES
from bot.games.notation.variants import PLAYABLE_VARIANTS


def seeded(examples):
    return settings(
        max_examples=examples, derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
    )


_WITH_STACKS = [name for name, variant in PLAYABLE_VARIANTS.items() if not variant.rules.tactics]
_WORD = st.sampled_from(list(HOUSE_RULES)).flatmap(
    lambda name: st.sampled_from([f"{name}={value}" for value in HOUSE_RULES[name].values])
)


@st.composite
def tables(draw):
    variant = draw(st.sampled_from([*_WITH_STACKS, "steal", "classic"]))
    words = ""
    for word in draw(st.lists(_WORD, max_size=6)):
        try:
            parse_rules(f"{words} {word}", variant, live=True)
        except RulesError:
            continue
        words = f"{words} {word}"
    rules = parse_rules(words, variant)
    return rules, draw(st.sampled_from(seat_range(rules)))
