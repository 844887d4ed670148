"""The request that an interaction makes."""

from typing import Any, cast

import discord

from bot.chat import COMMANDS, MEMBER_COMMANDS, Invocation, Member, Press, Request

Json = dict[str, Any]

_NESTING = {discord.AppCommandOptionType.subcommand.value, discord.AppCommandOptionType.subcommand_group.value}
_FIRST_OPTIONS = {command.name: command.options[0].name for command in COMMANDS if command.options}


def request_of(interaction: discord.Interaction, pressed_handle: str) -> Request:
    channel = interaction.channel
    return Request(
        id=str(interaction.id),
        community=str(interaction.guild_id or interaction.channel_id),
        channel=str(interaction.channel_id),
        member=str(interaction.user.id),
        action=_action(interaction, pressed_handle),
        name=interaction.user.display_name,
        parent_channel=str(channel.parent_id) if isinstance(channel, discord.Thread) else "",
        has_bot=has_bot(interaction),
        is_direct=not interaction.guild_id,
        may_post=may_post(interaction),
        locale=interaction.locale.value,
    )


def has_bot(interaction: discord.Interaction) -> bool:
    return interaction.client.get_guild(interaction.guild_id or 0) is not None


def may_post(interaction: discord.Interaction) -> bool:
    """An app that a member brings into a server answers in public only as far as that member may."""
    if not interaction.guild_id or has_bot(interaction) or interaction.is_guild_integration():
        return True
    member, is_thread = interaction.permissions, isinstance(interaction.channel, discord.Thread)
    may_write = member.send_messages_in_threads if is_thread else member.send_messages
    return member.administrator or (member.use_external_apps and may_write)


def _action(interaction: discord.Interaction, pressed_handle: str) -> Press | Invocation:
    data = _data(interaction)
    if interaction.type is discord.InteractionType.component:
        return Press(data["custom_id"], pressed_handle)
    if name := MEMBER_COMMANDS.get(data["name"]):
        return Invocation(name, {_FIRST_OPTIONS[name]: data["target_id"]})
    name, options = command_of(interaction)
    return Invocation(name, {option["name"]: str(option["value"]) for option in options})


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
