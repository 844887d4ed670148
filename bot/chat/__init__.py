"""The adapter interface: all that a chat platform needs to know of the bot."""

from bot.cards import Card
from bot.chat.adapter import ChatAdapter, Core, Reply, RetryLater, Undeliverable
from bot.chat.commands import COMMANDS, GROUPS, Command, Option, OptionKind
from bot.chat.picture import Column, Picture, Place, Scene, Standing
from bot.chat.platforms import Finding, Platform, Setting, SettingError, Verdict
from bot.chat.request import Invocation, Member, Press, Request, Typed
from bot.chat.view import Button, Channel, Code, Emphasis, Line, Mention, Phrase, Span, Strong, Tone, View

__all__ = [
    "COMMANDS",
    "GROUPS",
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
    "Member",
    "Mention",
    "Option",
    "OptionKind",
    "Phrase",
    "Picture",
    "Place",
    "Platform",
    "Press",
    "Reply",
    "Request",
    "RetryLater",
    "Scene",
    "Setting",
    "SettingError",
    "Span",
    "Standing",
    "Strong",
    "Tone",
    "Typed",
    "Undeliverable",
    "Verdict",
    "View",
]
