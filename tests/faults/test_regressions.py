"""What the fault test found, each made to happen every time."""

import asyncio

import pytest

from bot.store.interface import StoreDown
from tests.club import open_club


class Unsteady:
    """A store that can be down, or let something happen between two reads."""

    def __init__(self, store):
        self.down = False
        self.after_next_read = None
        self._store = store

    def __getattr__(self, name):
        if self.down:
            raise StoreDown
        return getattr(self._store, name)

    async def read(self, community, keys):
        found = await self.__getattr__("read")(community, keys)
        if meanwhile := self.after_next_read:
            self.after_next_read = None
            await meanwhile()
        return found


@pytest.fixture
async def club(sqlite_store):
    async with open_club("memory", Unsteady(sqlite_store)) as club:
        yield club


def lose_store_at_next_message(club):
    def lose(_message):
        club.chat.listeners.remove(lose)
        club.store.down = True

    club.chat.listeners.append(lose)


async def race_with_twin(club, member, command):
    """The twin is carried out from start to finish while the request is between its reads."""
    club.store.after_next_read = lambda: club.act(club.chat.deliver_again())
    await club.chat.command(member, command)
    return [message.text for message in club.chat.private(member)]


async def test_an_accept_overtaken_by_its_twin_earns_no_refusal(club):
    await club.post(club.alice, "challenge", opponent=club.bob)
    [answer] = await race_with_twin(club, club.bob, "accept")
    assert "The cards are dealt" in answer


async def test_a_forfeit_overtaken_by_its_twin_earns_no_refusal(club):
    await club.deal()
    [answer] = await race_with_twin(club, club.bob, "forfeit")
    assert "You've forfeited" in answer


async def test_a_board_posted_as_the_store_goes_down_still_comes_to_show_its_end(club):
    lose_store_at_next_message(club)
    board = await club.post(club.alice, "solo")
    club.store.down = False
    await club.pass_time(club.defaults.idle_seconds)
    await club.pass_time(1)
    assert "Rematch" in club.chat.now(board).buttons


async def test_a_move_that_was_stored_and_shown_is_not_reported_as_failed(club):
    await club.deal()
    lose_store_at_next_message(club)
    assert "Battle 1" in (await club.ask(club.alice, "flip")).text


async def test_an_old_edit_that_lands_on_the_end_as_the_store_goes_down_is_painted_over(club):
    chat, board = club.chat, await club.deal()
    await club.start_process()
    chat.held_edits.append(landing := asyncio.Event())
    flipping = asyncio.create_task(chat.press(club.alice, board, "Flip"))
    while chat.held_edits:  # noqa: ASYNC110 (nothing announces a held edit)
        await asyncio.sleep(0.001)
    await chat.command(club.bob, "forfeit")  # in the other process
    club.store.down = True
    landing.set()
    await flipping
    assert "Flip" in chat.now(board).buttons

    club.store.down = False
    await club.pass_time(1)
    assert "Rematch" in chat.now(board).buttons


async def test_a_slack_socket_that_closes_before_the_acknowledgement_logs_no_traceback(sqlite_store, caplog):
    async with open_club("slack", sqlite_store) as club:
        [(_, adapter, _)] = club.processes
        [connection] = adapter._socket._connections

        async def cut(_client, message, _raw):
            if message["type"] == "slash_commands":  # Slack's greeting may still be on its way
                connection.current_session._writer.transport.abort()

        connection.message_listeners.append(cut)  # it runs between a request's arrival and its acknowledgement
        asking = asyncio.create_task(club.chat.command(club.alice, "help"))
        await club.chat.until(lambda: club.chat.private(club.alice))
        asking.cancel()
    assert not [record for record in caplog.records if record.exc_info]


async def test_the_timers_resume_after_an_outage(sqlite_store):
    store = Unsteady(sqlite_store)
    async with open_club("memory", store) as club:
        lobby = await club.post(club.alice, "table")
        club.now += 600
        store.down = True
        loop = asyncio.create_task(club.service.run_timers())
        await asyncio.sleep(0)  # its first sweep fails
        store.down = False
        await club.chat.until(lambda: not club.chat.now(lobby).buttons)
        club.service.stop_timers()
        await loop
