"""Redis's memory for a two-seat game at battle 200: every key there is, shared among the games."""

import itertools

from benchmarks.environment import PLATFORMS, Environment
from benchmarks.figures import Figure, scaled
from benchmarks.load_generator import DECLARE, FLIP, NEXT_WAR, each
from bot import games
from bot.records import Match, decode
from bot.store import Change
from bot.views.buttons import ButtonId

GAMES = 50
BATTLE = 200
LONGEST_NAME = 32
MOST_BYTES = 2_000


async def measure(scale):
    for platform in PLATFORMS:
        size = await _bytes_for_a_game(platform, scaled(GAMES, scale))
        yield Figure(
            f"Redis memory for a game at battle {BATTLE}: {platform}",
            f"{size:,.0f} bytes",
            f"at most {MOST_BYTES / 1000:g} KB",
            size <= MOST_BYTES,
        )


async def _bytes_for_a_game(platform, count):
    async with Environment() as env:
        redis, load = env.redis(), await env.load_on(platform)
        redis.command("CONFIG", "SET", "zset-max-ziplist-entries", 1)  # shared sets in the form that many games bring
        store = env.store_of(await env.bot(load, REDIS_URL=redis.url))

        async def play(long_game):
            """Between newcomers, in a channel of its own, so that it shares no record."""
            secret, presses = long_game
            players = load.newcomers(2)
            load.chat.names |= {player: player.ljust(LONGEST_NAME, "x") for player in players}
            table = await load.invite(load.new_channel(), players)
            await _fix_deal(store, load.chat, table.board, secret)
            await load.press(table, 1, "Accept")
            for label in presses:
                await (load.declare(table) if label == DECLARE else load.press(table, 0, label))
            assert f"Battle {BATTLE} " in table.board.text

        await each(play, itertools.islice(_long_games(), count))
        with redis.client() as client:
            return sum(client.memory_usage(key, samples=0) for key in client.scan_iter()) / count


def _long_games():
    """The secrets of games that last, each with the presses that bring it to the battle."""
    for number in itertools.count():
        secret, presses = number.to_bytes(games.SECRET_BYTES), []
        game = games.deal(games.Rules(), 2, secret)
        while game.battles < BATTLE and not game.outcome:
            if game.waiting_for:
                game, label = games.declare(game, game.waiting_for[0]), DECLARE
            elif (skipped := games.to_next_war(game)).battles <= BATTLE:
                game, label = skipped, NEXT_WAR
            else:
                game, label = games.flip(game), FLIP
            presses.append(label)
        if not game.outcome:
            yield secret, presses


async def _fix_deal(store, chat, invitation, secret):
    """Half of all deals end sooner, and would leave their results behind."""
    community = f"{chat.platform}:{chat.community}"
    key = Match.key_of(ButtonId.parse(invitation.buttons["Accept"]).target)
    while True:
        [stored] = await store.read(community, [key])
        match = decode(key, stored)
        match.secret = secret
        if await store.commit(community, [Change(key, stored, match.encode(), match.deadlines(chat.platform))]):
            return
