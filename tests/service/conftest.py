import pytest

from tests.club import open_club


@pytest.fixture
async def club(store):
    async with open_club("memory", store) as club:
        yield club


@pytest.fixture
def chat(club):
    return club.chat
