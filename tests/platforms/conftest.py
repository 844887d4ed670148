import pytest

from tests.club import open_club


@pytest.fixture(params=["discord", "slack"])
async def club(request, redis_store):
    async with open_club(request.param, redis_store) as club:
        yield club


@pytest.fixture
def chat(club):
    return club.chat
