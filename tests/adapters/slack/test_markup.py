import html

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from adapters.slack.markup import read_command
from bot.chat import Mention


@pytest.mark.parametrize(
    ("sent", "parts"),
    [
        ("<@U1>", (Mention("U1"),)),
        ("challenge <@U1|bob> quick", ("challenge ", Mention("U1"), " quick")),
        ("<@W1|><@U2|a | b>", (Mention("W1"), Mention("U2"))),
        ("challenge @bob", ("challenge @bob",)),
        ("challenge <@bob>", ("challenge @bob",)),
        ("&lt;@U1&gt; &amp;lt;", ("<@U1> &lt;",)),
        ("set channels <#C1|games> <#C2|> <#G3>", ("set channels <#C1> <#C2> <#G3>",)),
        ("accept <http://a.com|a.com>", ("accept a.com",)),
        ("accept <https://a.com/?b&amp;c>", ("accept https://a.com/?b&c",)),
        ("accept <mailto:a@b.com|a@b.com>", ("accept a@b.com",)),
        ("<!here> <!channel|channel> <!subteam^S1|@team>", ("@here @channel @team",)),
        ("<!here|@hier> <!channel> <!everyone|@everyone>", ("@here @channel @everyone",)),
        *((text, ("solo",)) for text in ("*solo*", "_solo_", "~solo~", "`solo`", "```solo```", "_*~solo~*_")),
        ("*solo* _quick_, *jokers*", ("solo quick, jokers",)),
        ("_solo face_down=1_", ("solo face_down=1",)),
        ("_challenge <@U1|bob_> quick_", ("challenge ", Mention("U1"), " quick")),
        ("*<@U1>*", (Mention("U1"),)),
        *((text, (text,)) for text in ("accept a_b_c", "accept 2*3*4", "accept _x", "accept ***")),
        ("  SOLO\u00a0quick ", ("  SOLO\u00a0quick ",)),
    ],
)
def test_slacks_markup_is_taken_off_a_command(sent, parts):
    assert read_command(sent).parts == parts


@settings(derandomize=True, max_examples=100)
@given(st.lists(st.sampled_from(["<", ">", "&", "amp;", "lt;", "@U1", "|", " ", "!here"]), min_size=1).map("".join))
def test_what_slack_escaped_comes_back_as_it_was_typed(typed):
    assert read_command(html.escape(typed, quote=False)).parts == (typed,)
