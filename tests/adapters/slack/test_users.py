import pytest

from adapters.slack.cache import Cache
from adapters.slack.users import LOCALE_SECONDS, NO_LOCALE_SECONDS


@pytest.fixture(autouse=True)
def patience_for_a_loaded_machine(monkeypatch):
    monkeypatch.setattr("adapters.slack.users._WAIT_SECONDS", 10)


async def locale(bot):
    request, _ = await bot.receives(bot.chat.command(bot.chat.alice, "help"))
    return request.locale


async def test_the_locale_is_remembered_for_a_while_but_not_the_name(bot, chat):
    chat.locales[chat.alice] = "de-DE"
    assert [await locale(bot), await locale(bot), chat.calls["users.info"]] == ["de-DE", "de-DE", 1]
    chat.locales[chat.alice] = "ja-JP"
    chat.pass_time(LOCALE_SECONDS)
    assert await locale(bot) == "ja-JP"
    chat.names[chat.alice] = "Alicia"
    assert (await (await bot.command()).member(chat.alice)).name == "Alicia"


async def test_a_request_asks_about_each_member_once(bot, chat):
    reply = await bot.command()
    for member in (chat.alice, chat.bob) * 2:
        await reply.member(member)
        await reply.is_admin()
    assert chat.calls["users.info"] == 2


@pytest.mark.parametrize("error", ["ratelimited", "internal_error", "user_not_found"])
async def test_a_failed_lookup_means_no_locale_and_is_not_soon_repeated(bot, chat, error):
    chat.errors["users.info"] = error
    assert [await locale(bot), await locale(bot), chat.calls["users.info"]] == ["", "", 1]
    chat.errors.clear()
    chat.pass_time(NO_LOCALE_SECONDS)
    assert await locale(bot) == "en-US"


async def test_a_slow_lookup_is_not_waited_for_but_serves_the_next_request(bot, chat, monkeypatch):
    monkeypatch.setattr("adapters.slack.users._WAIT_SECONDS", 0.01)
    chat.api_open.clear()
    request, reply = await bot.receives(chat.command(chat.alice, "help"))
    assert request.locale == ""
    chat.api_open.set()
    await reply.member(chat.alice)
    assert [await locale(bot), chat.calls["users.info"]] == ["en-US", 1]


def test_the_cache_forgets_its_oldest_entry_when_full():
    cache = Cache(2, lambda: 0)
    for key in "abac":
        cache.put(key, key, 1)
    assert [cache.get(key) for key in "abc"] == ["a", None, "c"]
