import pytest

from tests.club import open_club
from tests.standins.discord import GROUP_MESSAGE

PLATFORMS = ["discord", "slack"]


def pytest_generate_tests(metafunc):
    """A module's `PLACES`, or else each platform. A direct message has no admin, and the bot is not in it."""
    places = getattr(metafunc.module, "PLACES", PLATFORMS)
    if "needs_server" in metafunc.fixturenames:
        places = [place for place in places if place != "discord-direct"]
    if "club" in metafunc.fixturenames:
        metafunc.parametrize("club", places, indirect=True)


@pytest.fixture
async def club(request, redis_store):
    platform, _, place = request.param.partition("-")
    async with open_club(platform, redis_store) as club:
        if place == "direct":
            club.chat.conversations[club.chat.channel] = GROUP_MESSAGE
            club.community = f"{platform}:{club.chat.channel}"
        yield club


@pytest.fixture
def chat(club):
    return club.chat


@pytest.fixture
def needs_server():
    """Asking for it keeps a test out of direct messages."""
