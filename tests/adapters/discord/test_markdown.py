import re

import discord
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from adapters.discord import layout, markdown
from bot.chat import Button, Card, Channel, Code, Emphasis, Link, Mention, Strong, Time, Tone, View

# What Discord acts on beyond common markdown, whether or not a backslash stands before it.
DISCORDS_OWN = re.compile(r"<[@#:/at]|@everyone|@here|discord\.gg|\w://|\|\||^-# |(?<!\\):\w+:|[\n\u202e]")
PARSER = MarkdownIt().enable("strikethrough")
TRICKS = [
    *"*_~`|\\[]()<>#-+:@. \n\r\t\u202e",
    *["a", "1", "**", "```", "||", "-# ", ">>> ", "1. ", "<@1>", "<@&1>", "<#1>", "<t:1>", "</war:1>", "<:a:1>"],
    *["@everyone", "@here", "https:", "//a.com", "discord", ".gg/a", "[a](https://a.com)", ":skull:"],
]
tricks = st.lists(st.sampled_from(TRICKS), max_size=6).map("".join)


def formatting_in(text):
    """As an independent parser sees it."""
    blocks = PARSER.parse(text)
    kinds = {token.type for block in blocks for token in (block, *(block.children or ()))}
    return kinds - {"paragraph_open", "paragraph_close", "inline", "text"}


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(tricks | st.just(Strong("")) | tricks.map(lambda text: Link(text, "1/2/3")), max_size=3))
def test_no_text_formats_links_or_pings(spans):
    shown = markdown.line(tuple(spans))
    assert not formatting_in(shown)
    assert not DISCORDS_OWN.search(shown)


@settings(derandomize=True, max_examples=150, deadline=None)
@given(tricks)
def test_no_text_gets_out_of_bold_or_code(text):
    bold, code = markdown.line((Strong(f"a{text}a"),)), markdown.line((Code(f"a{text}"),))
    assert formatting_in(bold) == {"strong_open", "strong_close"}
    assert not DISCORDS_OWN.search(bold)
    assert formatting_in(code) == {"code_inline"}
    assert not re.search("<@|@everyone|@here", code)


@pytest.mark.parametrize(
    ("spans", "shown"),
    [
        (("Battle 12: face-down=1 (26 cards). Go!",), "Battle 12: face-down=1 (26 cards). Go!"),
        (("1. ", Strong("Zoë "), Mention("7"), " in ", Channel("8")), "1\\. **Zoë** <@7> in <#8>"),
        ((Card.parse("KS"), " ", Card.parse("JOKER")), "`K♠\ufe0e` `JOKER`"),
        ((Code("/war challenge @member"),), "`/war challenge @member`"),
        ((Strong("a"), Strong("b"), Code("c"), Code("d")), "**a**\u200b**b**`c`\u200b`d`"),
        ((Strong("\u2068נועה\u2069"), " \u202e3", Code("a\u2068")), "**\u2068נועה\u2069**  3`a `"),
        ((Time(60, "00:01", is_soon=True), " ", Time(60, "1 Jan")), "<t:60:R> <t:60:f>"),
        ((Link("a]b", "1/2/3/4"),), "[a\\]b](https://discord.com/channels/4/1/2)"),
        ((Link("Board", "1/2/3/@me/c2VjcmV0"),), "[Board](https://discord.com/channels/@me/1/2)"),
        ((Link("Old ", "1/2/3"), Link("unposted", "")), "Old unposted"),
        ((Mention("&1"), Channel("x> @everyone <"), Code(""), "a\ud800b"), "a b"),
    ],
)
def test_spans_are_shown_as(spans, shown):
    assert markdown.line(spans) == shown


async def test_a_board_is_a_heading_lines_small_print_and_rows_of_buttons():
    view = View(
        title="WAR_",
        lines=(("One",), (), ("# Two",)),
        small_print=(("Game 7",),),
        buttons=((Button("Go", "1", "⚔️", Emphasis.PRIMARY),), (), (Button("Stop", "2", emphasis=Emphasis.DANGER),)),
        tone=Tone.WAR,
    )
    body = layout.message(view, discord.Permissions.none(), new=True)
    assert body["content"] == "## WAR\\_\nOne\n\n\\# Two\n-# Game 7"
    assert [row["components"] for row in body["view"].to_components()] == [
        [
            {
                "type": 2,
                "style": 1,
                "label": "Go",
                "custom_id": "1",
                "disabled": False,
                "emoji": {"id": None, "name": "⚔️"},
            }
        ],
        [{"type": 2, "style": 4, "label": "Stop", "custom_id": "2", "disabled": False}],
    ]
