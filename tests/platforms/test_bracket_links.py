"""The widest round of the biggest tournament."""

import re

from bot.service.play.tournaments import LOOK_FOR_BOARDS_AFTER
from tests.platforms.test_limits import crowd


async def test_a_bracket_of_32_fits_with_a_link_to_each_match(club, chat):
    await club.set("pictures", "off")
    bracket = await club.table(crowd(chat, 32), "tournament")
    for _ in range(3):
        if chat.platform == "slack":
            chat.pass_time(61)
        await club.pass_time(LOOK_FOR_BOARDS_AFTER + 1)
    shown = chat.now(bracket)
    assert len(set(re.findall(r"https://[\w./]+", str(shown.payload)))) == 16
    assert "Each match starts by itself" in shown.text
