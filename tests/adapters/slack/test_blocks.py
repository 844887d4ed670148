import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from adapters.slack.blocks import render
from bot.chat import Button, Card, Channel, Code, Emphasis, Link, Mention, Picture, Strong, Time, View
from tests.standins.slack_blocks import broken_limits, buttons, notified, objections, shown_text

BOARD = View(
    title="Battle 3",
    lines=(
        (Strong("Alice"), " ", Mention("U1"), " turned ", Card.parse("AS")),
        (),
        ("Type ", Code("/war flip"), " in ", Channel("C1")),
    ),
    small_print=(("Code ", Code("a_b*c.d")),),
    buttons=(
        (Button("Flip", "flip", "🃏", Emphasis.PRIMARY), Button("To next war", "skip")),
        (Button("Forfeit", "forfeit", emphasis=Emphasis.DANGER),),
    ),
    picture=Picture("An ace"),
)
HOSTILE = "<!channel> <@U9> <https://a.com|click> @here *b* _i_ ~s~ `c` https://a.com www.a.com :x: #general &lt;"


def faults(message):
    return [*broken_limits(message), *objections(message)]


def test_a_board_is_laid_out_in_reading_order():
    message = render(BOARD, image={"image_url": "https://war.example.com/a.png"})
    kinds = [block["type"] for block in message["blocks"]]
    assert kinds == ["header", "rich_text", "image", "actions", "actions", "context"]
    assert shown_text(message) == "Battle 3\nAlice <@U1> turned A♠\n\nType /war flip in <#C1>\nCode a_b*c.d"
    assert buttons(message) == {"Flip": "flip", "To next war": "skip", "Forfeit": "forfeit"}
    styles = [button.get("style") for row in message["blocks"][3:5] for button in row["elements"]]
    assert styles == ["primary", None, "danger"]
    assert faults(message) == []


def test_a_screen_reader_gets_the_whole_board_with_the_cards_spoken():
    assert render(BOARD)["text"].startswith(
        "Battle 3\nAlice <@U1> turned Ace of Spades\n\nType /war flip in <#C1>\nCode"
    )


def test_a_row_of_cards_is_spoken_with_pauses():
    row = (Card.parse("3D"), " ", Card.parse("2S"), " ", "face down")
    assert render(View(lines=(row,)))["text"] == "Three of Diamonds, Two of Spades face down"


@pytest.mark.parametrize("span", [HOSTILE, Strong(HOSTILE), Code(HOSTILE)])
def test_members_text_is_shown_as_it_is_and_never_formats_links_or_notifies(span):
    message = render(View(title=HOSTILE, lines=((span,),), small_print=((span,), (span, Channel("C1")))))
    assert shown_text(message).splitlines()[:3] == [HOSTILE] * 3
    assert notified(message) == []
    for markup in (message["text"], message["blocks"][-1]["elements"][0]["text"]):
        assert not re.search(r"[<>*_~`]|://|\w\.\w|[@#:]\w", markup.removesuffix("<#C1>"))


def test_a_link_cannot_be_pieced_together_from_neighbouring_spans():
    assert "a.com" not in render(View(lines=(("a.", Strong("com")),)))["text"]


def test_a_mention_left_out_of_a_post_is_left_out_everywhere():
    line = ("Bob ", Mention("U2"), " and Alice ", Mention("U1"))
    message = render(View(lines=(line,), small_print=(line,)), mentionable=["U1"])
    assert notified(message) == ["U1"]
    assert shown_text(message).splitlines() == ["Bob and Alice <@U1>"] * 2


def test_overlong_parts_are_cut_to_slacks_limits():
    long = "é & <b> " * 500
    view = View(
        title=long,
        lines=((long,),),
        small_print=((long,), (long, Mention("U1"))),
        buttons=((Button(long, "id"),),),
        picture=Picture(long),
    )
    message = render(view, image={"image_url": "https://war.example.com/a.png"})
    assert faults(message) == []
    assert re.search(r"(é|;)…$", message["text"])


@pytest.mark.parametrize(("is_soon", "form"), [(True, "{time_secs}"), (False, "{date_short} {time}")])
def test_a_time_is_shown_in_each_readers_zone(is_soon, form):
    line = (Time(1_800_000_000, "08:00 UTC", is_soon),)
    message = render(View(lines=(line,), small_print=(line,)))
    [date], [small] = message["blocks"][0]["elements"][0]["elements"], message["blocks"][1]["elements"]
    assert date == {"type": "date", "timestamp": 1_800_000_000, "format": form, "fallback": "08:00 UTC"}
    assert message["text"].splitlines() == [small["text"]] * 2 == [f"<!date^1800000000^{form}|08:00 UTC>"] * 2
    assert faults(message) == []


def test_a_link_leads_to_its_message_and_gives_away_no_response_url():
    line = (Link("A <b>", "C1 12.34 https://hooks.example/secret 5"),)
    message = render(View(lines=(line,), small_print=(line,)), workspace_url="https://a.example/")
    address = "https://a.example/archives/C1/p1234"
    assert message["blocks"][0]["elements"][0]["elements"] == [{"type": "link", "url": address, "text": "A <b>"}]
    assert message["text"].splitlines() == [f"<{address}|A &lt;b&gt;>"] * 2
    assert "secret" not in repr(message)
    assert faults(message) == []


@pytest.mark.parametrize(("handle", "workspace_url"), [("C1", "https://a.example/"), ("C1 12.34", "")])
def test_a_link_with_no_known_address_is_plain_words(handle, workspace_url):
    message = render(View(lines=((Link("your game", handle),),)), workspace_url=workspace_url)
    assert message["text"] == shown_text(message) == "your game"


def test_a_tag_is_never_cut_in_two():
    line = (Link("a b c d e f g h i j k l m n o p", "C1 12.34"),) * 100
    assert render(View(lines=(line,)), workspace_url="https://a.example/")["text"].endswith(">…")


TEXTS = st.text("a &<*\n♠", max_size=6)
SPANS = TEXTS | st.builds(Strong, TEXTS) | st.builds(Code, TEXTS) | st.sampled_from([Mention("U1"), Card.parse("TH")])
LINES = st.lists(st.lists(SPANS, max_size=4).map(tuple), max_size=4).map(tuple)


@settings(derandomize=True, max_examples=100, deadline=None)
@given(lines=LINES, small_print=LINES, mentionable=st.sampled_from([None, ()]))
def test_any_view_makes_a_valid_message(lines, small_print, mentionable):
    assert faults(render(View(title="War", lines=lines, small_print=small_print, buttons=((),)), mentionable)) == []


@pytest.mark.parametrize(
    "block",
    [
        {"type": "actions", "elements": []},
        {"type": "actions", "elements": [render(BOARD)["blocks"][2]["elements"][0]] * 2},
        {"type": "actions", "elements": [render(BOARD)["blocks"][2]["elements"][0] | {"style": "loud"}]},
        {"type": "header", "text": {"type": "mrkdwn", "text": "War"}},
        {"type": "divider", "colour": "red"},
    ],
)
def test_the_judges_do_object_to_invalid_blocks(block):
    assert faults({"text": "War", "blocks": [block]})
