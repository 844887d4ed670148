"""What the bot remembers: a module for each kind of record."""

from bot.records.ban import Ban
from bot.records.board import Board
from bot.records.contest import Closing, Contest, Player, Unranked
from bot.records.daily import DailyDeal, DailyRun, DailyScore, DailyShare
from bot.records.damaged import DamagedCopy
from bot.records.erasure import Erasure, Scope
from bot.records.installation import Installation
from bot.records.kinds import KINDS, DamagedRecord, NewerFormat, decode, kind_of
from bot.records.match import Match, Mode
from bot.records.month import MonthStats
from bot.records.nudge import Nudge
from bot.records.presence import Presence, Removal
from bot.records.profile import Profile
from bot.records.purse import Purse
from bot.records.record import REMOVALS, SINGLE_ID, Record, Timer, live_queue, queues
from bot.records.rivalry import Rivalry
from bot.records.seating import Seating
from bot.records.settings import SettingOverrides
from bot.records.stats import Stats
from bot.records.tournament import Bout, Tournament
from bot.records.upgrade import Upgrade
from bot.records.wager import Wager

__all__ = [
    "KINDS",
    "REMOVALS",
    "SINGLE_ID",
    "Ban",
    "Board",
    "Bout",
    "Closing",
    "Contest",
    "DailyDeal",
    "DailyRun",
    "DailyScore",
    "DailyShare",
    "DamagedCopy",
    "DamagedRecord",
    "Erasure",
    "Installation",
    "Match",
    "Mode",
    "MonthStats",
    "NewerFormat",
    "Nudge",
    "Player",
    "Presence",
    "Profile",
    "Purse",
    "Record",
    "Removal",
    "Rivalry",
    "Scope",
    "Seating",
    "SettingOverrides",
    "Stats",
    "Timer",
    "Tournament",
    "Unranked",
    "Upgrade",
    "Wager",
    "decode",
    "kind_of",
    "live_queue",
    "queues",
]
