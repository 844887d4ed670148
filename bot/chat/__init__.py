"""The adapter interface: all that a chat platform needs to know of the bot."""

from bot.cards import Card
from bot.chat.adapter import ChatAdapter, Core, Reply, RetryLater, Undeliverable
from bot.chat.commands import COMMANDS, GROUPS, MEMBER_COMMANDS, Command, Option, OptionKind
from bot.chat.picture import Column, Pairing, Picture, Place, Prizes, Scene, Standing
from bot.chat.platforms import Finding, Platform, Setting, SettingError, Verdict
from bot.chat.request import Invocation, Member, Press, Request, Typed
from bot.chat.translation import translatable
from bot.chat.view import Button, Channel, Code, Emphasis, Line, Link, Mention, Phrase, Span, Strong, Time, Tone, View

__all__ = [
    "COMMANDS",
    "GROUPS",
    "MEMBER_COMMANDS",
    "Button",
    "Card",
    "Channel",
    "ChatAdapter",
    "Code",
    "Column",
    "Command",
    "Core",
    "Emphasis",
    "Finding",
    "Invocation",
    "Line",
    "Link",
    "Member",
    "Mention",
    "Option",
    "OptionKind",
    "Pairing",
    "Phrase",
    "Picture",
    "Place",
    "Platform",
    "Press",
    "Prizes",
    "Reply",
    "Request",
    "RetryLater",
    "Scene",
    "Setting",
    "SettingError",
    "Span",
    "Standing",
    "Strong",
    "Time",
    "Tone",
    "Typed",
    "Undeliverable",
    "Verdict",
    "View",
    "translatable",
]
