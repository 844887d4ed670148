"""Who is spoken to in which language. The catalogues are made up, so these hold whatever is translated."""

import pytest

from bot.app import settings
from bot.chat import COMMANDS, Phrase
from bot.service import Defaults
from bot.views.buttons import Verb
from tests.club import open_club
from tests.languages.tour import verbs_of


@pytest.fixture
def host_language():
    return "en"


@pytest.fixture
async def club(made_up_languages, sqlite_store, host_language):
    async with open_club("memory", sqlite_store, host_language=host_language) as club:
        yield club


@pytest.fixture
def written_in(made_up_languages):
    return lambda text: "+".join(code for code, letters in made_up_languages.items() if letters & set(text)) or "en"


@pytest.fixture
def language_of(club, written_in):
    """Of a message as it now stands."""
    return lambda message: written_in(club.chat.now(message).text + "".join(club.chat.now(message).buttons))


def using(club, locale):
    """The club, whose next requests come with that locale."""
    club.chat.place["locale"] = locale
    return club


async def press(club, member, message, verb):
    message = club.chat.now(message)
    return await club.act(club.chat.press(member, message, verbs_of(message)[verb]))


@pytest.mark.parametrize("host_language", ["de"])
@pytest.mark.parametrize(
    ("locale", "language"),
    [
        *[("es-ES", "es"), ("es-419", "es"), ("pt-BR", "pt-BR"), ("pt-PT", "pt-BR"), ("pt", "pt-BR"), ("en-GB", "en")],
        *[("", "de"), ("ko", "de"), ("est", "de")],
    ],
)
async def test_a_private_answer_is_in_the_askers_language_or_else_the_hosts(club, language_of, locale, language):
    for command in ("help", "flip"):
        assert language_of(await using(club, locale).ask(club.alice, command)) == language


@pytest.mark.parametrize("host_language", ["en", "pt-BR"])
async def test_an_invitation_is_the_challengers_and_a_mixed_game_the_hosts(club, language_of, host_language):
    board = await using(club, "de").post(club.alice, "challenge", opponent=club.bob)
    assert language_of(board) == "de"
    await press(using(club, "es-419"), club.bob, board, Verb.ACCEPT)
    assert language_of(board) == host_language


async def test_a_game_keeps_the_language_that_its_players_shared_at_the_deal(club, language_of):
    board = await using(club, "es-ES").post(club.alice, "challenge")
    assert language_of(board) == "en"
    await press(using(club, "es-419"), club.bob, board, Verb.ACCEPT)
    assert language_of(board) == "es"
    await club.restart()
    await press(using(club, "de"), club.bob, board, Verb.FLIP)
    assert language_of(board) == "es"
    assert language_of(await club.ask(club.bob, "status")) == "de"
    await club.pass_time(24 * 3600)
    assert Verb.FLIP not in verbs_of(club.chat.now(board))
    assert language_of(board) == "es"


async def test_a_game_against_the_bot_is_in_its_players_language(club, language_of):
    assert language_of(await using(club, "de").post(club.alice, "solo")) == "de"


@pytest.mark.parametrize("host_language", ["es"])
async def test_a_lobby_is_in_the_hosts_language_until_the_deal(club, language_of):
    lobby = await using(club, "de").post(club.alice, "table")
    await press(club, club.bob, lobby, Verb.JOIN)
    assert language_of(lobby) == "es"
    await press(club, club.alice, lobby, Verb.START)
    assert language_of(lobby) == "de"


@pytest.mark.parametrize("host_language", ["es"])
async def test_a_bracket_and_a_leaderboard_are_in_the_hosts_language(club, language_of):
    bracket = await using(club, "de").post(club.alice, "tournament")
    assert language_of(bracket) == "es"
    for member in (club.bob, club.carol):
        await press(club, member, bracket, Verb.ENTER)
    await press(club, club.alice, bracket, Verb.BEGIN)
    await club.pass_time(1)
    [game] = [message for message in club.chat.public() if Verb.FLIP in verbs_of(message)]
    assert (language_of(bracket), language_of(game)) == ("es", "de")
    board = await club.post(club.alice, "challenge", opponent=club.dave, channel="other")
    await press(club, club.dave, board, Verb.ACCEPT)
    await press(club, club.dave, board, Verb.AUTOPILOT)
    await press(club, club.alice, board, Verb.AUTOPILOT)
    assert language_of(await club.post(club.alice, "leaderboard", by="wars")) == "es"


@pytest.mark.parametrize("value", ["pt-BR", "pt_br", "pt"])
async def test_the_setting_rules_public_messages_but_not_private_ones(club, language_of, value):
    await using(club, "de").set("language", value)
    board = await club.post(club.alice, "challenge", opponent=club.bob)
    assert language_of(board) == "pt-BR"
    await press(club, club.bob, board, Verb.ACCEPT)
    assert (language_of(board), language_of(await club.ask(club.bob, "status"))) == ("pt-BR", "de")
    await club.set("language", "auto")
    assert language_of(await club.post(club.carol, "solo")) == "de"


async def test_an_unknown_language_gets_the_list(club):
    answer = await club.refused(club.chat.command(club.dave, "admin set", name="language", value="Klingon"))
    assert "auto, en, de, es, pt-BR, or default" in answer


@pytest.mark.parametrize("host_language", ["es"])
async def test_home_the_picker_and_the_terminal_follow_their_readers(club, written_in):
    assert written_in((await club.service.home(club.chat.community, club.alice, "de-DE")).title) == "de"
    picker = club.service.translations(COMMANDS[0].description, ["de", "pt-PT", "ko"])
    assert {locale: written_in(text) for locale, text in picker.items()} == {"de": "de", "pt-PT": "pt-BR"}
    assert written_in(club.service.phrase(Phrase.QUIT)) == "es"


def test_war_language_takes_any_locale_that_the_bot_speaks(made_up_languages, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("WAR_LANGUAGE", "pt_PT")
    assert Defaults(**settings.read()[0].defaults).host_language == "pt-BR"
