"""The request that an interaction makes."""

from typing import Any, cast

import discord

from adapters.discord.handle import NO_SERVER, Handle
from bot.chat import Invocation, Member, Press, Request

Json = dict[str, Any]

_NESTING = {discord.AppCommandOptionType.subcommand.value, discord.AppCommandOptionType.subcommand_group.value}


def request_of(interaction: discord.Interaction) -> Request:
    action: Press | Invocation
    if interaction.type is discord.InteractionType.component:
        action = Press(_data(interaction)["custom_id"], pressed_handle(interaction))
    else:
        name, options = command_of(interaction)
        action = Invocation(name, {option["name"]: str(option["value"]) for option in options})
    channel = interaction.channel
    return Request(
        id=str(interaction.id),
        community=str(interaction.guild_id),
        channel=str(interaction.channel_id),
        member=str(interaction.user.id),
        action=action,
        name=interaction.user.display_name,
        parent_channel=str(channel.parent_id) if isinstance(channel, discord.Thread) else "",
        has_bot=interaction.client.get_guild(interaction.guild_id or 0) is not None,
    )


def pressed_handle(interaction: discord.Interaction) -> str:
    """Empty unless a public message was pressed."""
    message = interaction.message
    if message is None or message.flags.ephemeral:
        return ""
    return str(handle_of(interaction, message.id))


def handle_of(interaction: discord.Interaction, message: int) -> Handle:
    return Handle.of(server_of(interaction), interaction.channel_id or 0, message, interaction.app_permissions)


def server_of(interaction: discord.Interaction) -> str:
    return str(interaction.guild_id or NO_SERVER)


def command_of(interaction: discord.Interaction) -> tuple[str, list[Json]]:
    """The words after /war, and the options given to them."""
    words, options = [], _data(interaction).get("options", [])
    while options and options[0]["type"] in _NESTING:
        words.append(options[0]["name"])
        options = options[0].get("options", [])
    return " ".join(words), options


def member_in(interaction: discord.Interaction, member: str) -> Member | None:
    """The member who asks, or one whom the command names."""
    if member == str(interaction.user.id):
        return Member(member, interaction.user.display_name, interaction.user.bot)
    resolved = _data(interaction).get("resolved", {})
    if not (user := resolved.get("users", {}).get(member)):
        return None
    membership = resolved.get("members", {}).get(member)  # anybody's id can be given, but only members have this
    name = (membership or {}).get("nick") or user.get("global_name") or user["username"]
    return Member(member, name, user.get("bot", False), has_left=bool(interaction.guild_id) and membership is None)


def _data(interaction: discord.Interaction) -> Json:
    return cast(Json, interaction.data)
