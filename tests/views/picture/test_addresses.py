"""The largest pictures fit in an address that Slack will fetch."""

from random import Random

import pytest

from adapters.slack.pictures import PictureAddresses
from bot.games import play_out
from bot.views.language import speaking
from bot.views.picture import bracket_picture, picture_of, tactics_picture
from tests.views.picture.positions import brackets, dealt, stops

ADDRESSES = PictureAddresses("https://" + "long-name." * 8 + "example", "secret")


@pytest.mark.parametrize("letters", [range(0x4E00, 0x9FFF), range(0x20000, 0x2A6DF), range(0x1F300, 0x1F64F)])
def test_the_largest_pictures_have_an_address_whatever_the_names(letters):
    lots = Random(0)
    names = ["".join(map(chr, lots.sample(letters, 32))) for _ in range(32)]
    with speaking("de"):  # any language but English adds to a picture
        pictures = [
            *(bracket_picture(tournament, names) for tournament in brackets(32)),
            *(tactics_picture(game, names[:4]) for game in stops(dealt(4, "cards=13", "tactics"))),
            *(picture_of(play_out(dealt(8, "packs=2 face-down=9", seed=seed)), names[:8]) for seed in range(8)),
        ]
    assert all(map(ADDRESSES.address, pictures))
