"""Plays every command and every phase in one language, and keeps all that is shown. It knows no button by its label."""

from random import Random

from bot.chat import COMMANDS, Mention, Undeliverable
from bot.chat.commands import LEADERBOARDS, PRIVACY_ACTIONS
from bot.chat.settings import SETTINGS
from bot.chat.topics import LISTS, RULES_TOPICS
from bot.games.notation.variants import PLAYABLE_VARIANTS
from bot.views.buttons import ButtonId, Verb
from tests.club import open_club

DAY = 24 * 3600
TABLES = [  # seats, variant and house rules
    *((2, variant, "") for variant in PLAYABLE_VARIANTS),
    (2, "quick", "underdog=6 jokers face-down=5"),
    (2, "classic", "deck=32 goal=shed run-out=draw"),
    (3, "steal", ""),
    (3, "tactics", "cards=4"),
    (4, "quick", "auto-war=2 face-down=2"),
]
MISTAKES = [
    *("chalenge", "challenge xyzzy", "challenge @xyzzy", "solo jokres", "solo packs=99", "solo face-down", "start"),
    *("solo ace=hihg", "solo deck=36 auto-war=2", "solo tactics jokers", "solo casino", "solo goal=wars:0", "join"),
    *("casino", "casino xyzzy", "casino 3", "casino 9000", "leaderboard xyzzy", "leaderboard streak month"),
    *("tournament 99d", "help xyzzy", "rules xyzzy", "verify xyzzy", "flip xyzzy", "cancel", "quit", "xyzzy " * 500),
]


def verbs_of(message):
    return {ButtonId.parse(id).verb: label for label, id in message.buttons.items()}


class Tour:
    def __init__(self, club):
        self.club, self.chat = club, club.chat
        self.members = [club.alice, club.bob, club.carol, club.dave]
        self.chance = Random(0)
        self.shown = []  # each view, with the part of the tour that showed it
        self.commands = set()
        self.part = ""
        self.chat.listeners.append(lambda message: self.shown.append((self.part, message.payload["view"])))

    async def play(self):
        parts = [self.help, self.refusals, self.games, self.timers, self.daily, self.casino, self.tournament]
        for part in [*parts, self.records, self.admin]:
            self.part = part.__name__
            await part()

    def verbs_offered(self):
        return {ButtonId.parse(button.id).verb for _, view in self.shown for row in view.buttons for button in row}

    async def command(self, member, name, /, **options):
        """The first message that it brings."""
        self.commands.add(name)
        return next(iter(await self.club.command(member, name, **options)), None)

    async def press(self, member, message, verb):
        message = self.chat.now(message)
        return await self.club.act(self.chat.press(member, message, verbs_of(message)[verb]))

    def offers(self, message, verb):
        return verb in verbs_of(self.chat.now(message))

    async def press_any(self, member, message):
        """Any button that keeps the player in the game, and then one of the private answer's."""
        message = self.chat.now(message)
        leaving = (Verb.AUTOPILOT, Verb.FORFEIT, Verb.REMATCH)
        if labels := [label for label, id in message.buttons.items() if ButtonId.parse(id).verb not in leaving]:
            for answer in await self.club.act(self.chat.press(member, message, self.chance.choice(labels))):
                if answer.only_for and not message.only_for:
                    await self.press_any(member, answer)

    async def inquire(self, member):
        for name in ("status", "rules", "verify"):
            await self.command(member, name)

    async def deal(self, seats=2, **options):
        host, *others = self.members[:seats]
        if seats == 2:
            board = await self.command(host, "challenge", opponent=others[0], **options)
            await self.inquire(host)
            await self.command(others[0], "accept", cut="xyzzy")
            return board
        board = await self.command(host, "table", **options)
        await self.press(host, board, Verb.START)
        for member in others:
            for verb in (Verb.JOIN, Verb.LEAVE, Verb.JOIN):
                await self.press(member, board, verb)
        await self.press(host, board, Verb.START)
        return board

    async def home(self):
        self.shown.append((self.part, await self.club.service.home(self.chat.community, self.club.alice)))

    async def help(self):
        await self.home()
        for member in (self.club.alice, self.club.dave):
            await self.command(member, "help")
        for topic in (*LISTS, *(command.name for command in COMMANDS)):
            await self.command(self.club.dave, "help", topic=topic)
        for topic in RULES_TOPICS:
            await self.command(self.club.alice, "rules", variant=topic)

    async def refusals(self):
        club = self.club
        await self.command(club.alice, "casino", bet=10)
        await self.command(club.dave, "admin set", name="casino", value="on")
        for typed in MISTAKES:
            await club.act(self.chat.type(club.alice, typed))
        await club.act(self.chat.type(club.alice, "flip ", Mention(club.bob)))
        for name in ("accept", "flip", "declare", "forfeit", "show", "status", "odds", "verify", "stats", "admin end"):
            await self.command(club.alice, name)
        for ranking in LEADERBOARDS:
            await self.command(club.alice, "leaderboard", by=ranking)
        await self.command(club.alice, "challenge", opponent=club.alice)
        self.chat.failures.append(Undeliverable())
        await self.command(club.alice, "solo")

    async def games(self):
        for seats, variant, rules in TABLES:
            self.part = f"games {variant}"
            players = self.members[:seats]
            board = await self.deal(seats, variant=variant, **({"rules": rules} if rules else {}))
            for turn in range(24):
                await self.press_any(players[turn % seats], board)
                if turn % 8 == 0:
                    await self.inquire(players[0])
                    await self.command(players[1], "declare" if turn else "flip")
            for member in players:
                if self.offers(board, Verb.AUTOPILOT):
                    await self.press(member, board, Verb.AUTOPILOT)
            await self.inquire(players[0])
        self.part = "games"
        for variant in ("tod-und-leben", "tactics"):
            await self.command(self.club.alice, "solo", variant=variant)
            await self.command(self.club.alice, "odds")
            board = await self.command(self.club.alice, "show")
            await self.command(self.club.alice, "show", channel="elsewhere")
            await self.command(self.club.alice, "forfeit")
        board = await self.deal()
        [question] = await self.press(self.club.bob, board, Verb.ASK_FORFEIT)
        await self.press(self.club.bob, question, Verb.FORFEIT)
        await self.press(self.club.bob, board, Verb.REMATCH)
        await self.command(self.club.alice, "decline")

    async def timers(self):
        """Invitations lapse, a player is nudged and put on autopilot, and a game is abandoned."""
        club = self.club
        await self.command(club.alice, "challenge")
        await self.command(club.bob, "table")
        await self.command(club.carol, "tournament")
        await club.pass_time(DAY)
        for ending in ("idle", "forfeit"):
            board = await self.deal()
            await self.press(club.alice, board, Verb.NEXT_WAR)
            await self.press(club.alice, board, Verb.DECLARE)
            for _ in range(2):
                await club.pass_time(30)
            await (club.pass_time(DAY) if ending == "idle" else self.command(club.bob, "forfeit"))

    async def daily(self):
        for _ in range(2):
            board = await self.command(self.club.alice, "daily")
            while not self.offers(board, Verb.SHARE):
                await self.press_any(self.club.alice, board)
            shared, *_ = [shown for shown in await self.press(self.club.alice, board, Verb.SHARE) if not shown.only_for]
            [unfinished] = await self.press(self.club.bob, shared, Verb.PLAY_DAILY)
            await self.inquire(self.club.bob)
            await self.command(self.club.bob, "leaderboard", by="daily")
            await self.home()
            await self.club.pass_time(DAY)
            await self.press_any(self.club.bob, unfinished)

    async def casino(self):
        alice = self.club.alice
        hand = await self.command(alice, "casino", bet=10, tie=2, rules="bonus")
        for choice in (Verb.GO_TO_WAR, Verb.SURRENDER, None):
            while not self.offers(hand, Verb.GO_TO_WAR):
                await self.press(alice, hand, Verb.DEAL_AGAIN)
            await self.inquire(alice)
            await (self.press(alice, hand, choice) if choice else self.club.pass_time(DAY))

    async def tournament(self):
        host, *others = self.members
        lobby = await self.command(host, "tournament", variant="quick", starts="30m")
        for member in others:
            await self.press(member, lobby, Verb.ENTER)
        await self.press(others[-1], lobby, Verb.WITHDRAW)
        await self.press(host, lobby, Verb.BEGIN)
        for member in self.members:
            await self.command(member, "status")
        for _ in range(30):
            await self.club.pass_time(120)
        await self.command(host, "tournament")
        await self.command(self.club.dave, "admin end")

    async def records(self):
        await self.home()
        for member in self.members[::3]:
            await self.command(self.club.alice, "stats", member=member)
        for ranking in LEADERBOARDS:
            await self.command(self.club.alice, "leaderboard", by=ranking)
        await self.command(self.club.alice, "leaderboard", period="month")
        for action in PRIVACY_ACTIONS:
            answer = await self.command(self.club.bob, "privacy", action=action)
            if action == "forget":
                await self.press(self.club.bob, answer, Verb.FORGET)

    async def admin(self):
        alice, dave = self.club.alice, self.club.dave
        for name in SETTINGS:
            for value in ("xyzzy", "default"):
                await self.command(dave, "admin set", name=name, value=value)
        await self.deal()
        for name in ("admin end", "admin end", "admin ban"):
            await self.command(dave, name, member=alice)
        await self.command(alice, "solo")
        await self.command(dave, "admin settings")
        for _ in range(2):
            await self.command(dave, "admin unban", member=alice)
        await self.command(dave, "admin remove")
        await self.press(dave, await self.command(dave, "admin remove", member=alice), Verb.REMOVE)
        for verb in (Verb.CANCEL, Verb.RESET):
            await self.press(dave, await self.command(dave, "admin reset"), verb)


async def tour_in(language, store):
    async with open_club("memory", store, host_language=language) as club:
        tour = Tour(club)
        await tour.play()
        return tour
