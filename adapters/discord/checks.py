"""What `warbot doctor` asks of Discord. It never opens the gateway, so it costs no login."""

from collections.abc import Iterator
from contextlib import aclosing

import discord

from adapters.discord import commands
from adapters.discord.client import Client, authenticate
from adapters.discord.errors import AddressBanned, Refused, TokenRefused
from adapters.discord.logins import GatewayInfo, describe_gateway
from adapters.discord.sender import Sender
from adapters.discord.settings import NEW_TOKEN, NOT_THE_API, DiscordSettings
from adapters.discord.setup import invite_link
from bot.chat import Finding, RetryLater, Verdict


async def check(settings: DiscordSettings) -> list[Finding]:
    try:
        async with aclosing(Sender()) as sender, await authenticate(Client, settings, sender) as client:
            gateway = await describe_gateway(client, sender)
            application = await sender.send_as_bot(client.application_info)
            registration = await _registration(client, sender)
    except TokenRefused:
        return [Finding(Verdict.PROBLEM, "Discord refused DISCORD_TOKEN.", NEW_TOKEN)]
    except AddressBanned as ban:
        text = f"Discord has banned this host's address for the next {ban.seconds:.0f} s."
        return [Finding(Verdict.PROBLEM, text, "Wait. If it recurs on an address that others share, get your own.")]
    except RetryLater:
        return [Finding(Verdict.PROBLEM, "Discord cannot be reached, or is failing.", _what_to_check(settings))]
    except Refused as refusal:
        later = "Try again later: Discord may have blocked this host for a while."
        return [Finding(Verdict.PROBLEM, str(refusal), NOT_THE_API if settings.has_custom_api else later)]
    return [*_application(application), registration, *_gateway(gateway, settings)]


async def ask_for_application(settings: DiscordSettings) -> str | None:
    try:
        async with aclosing(Sender()) as sender, await authenticate(Client, settings, sender) as client:
            return str(client.application_id)
    except (RetryLater, Refused):
        return None


def _what_to_check(settings: DiscordSettings) -> str:
    if settings.proxy:
        return "Check the proxy that HTTPS_PROXY names."
    return "Check DISCORD_API_URL." if settings.has_custom_api else "Check the network, and https://discordstatus.com."


async def _registration(client: Client, sender: Sender) -> Finding:
    registered = await commands.fetch(client, sender)
    if not registered:  # only trying shows whether Discord takes it, and here that replaces nothing
        try:
            await commands.register(client, sender, commands.untranslated)
        except Refused as refusal:
            remedy = "Check the application in the developer portal, and upgrade warbot."
            return Finding(Verdict.PROBLEM, f"/{commands.NAME} cannot be registered. {refusal}", remedy)
        registered = await commands.fetch(client, sender)
    if not commands.are_current(registered):
        return Finding(
            Verdict.WARNING,
            f"The application's commands do not include this version's /{commands.NAME}.",
            '`warbot serve` replaces them when it starts. If it is running, look in its log for "Could not register".',
        )
    if not commands.are_for_members_too(registered):
        return Finding(
            Verdict.WARNING,
            f"/{commands.NAME} is registered for servers only, so nobody can play in a direct message.",
            "Tick User Install on the Installation page of the developer portal, and restart `warbot serve`.",
        )
    return Finding(Verdict.OK, f"/{commands.NAME} is registered.")


def _application(application: discord.AppInfo) -> Iterator[Finding]:
    yield Finding(Verdict.OK, f"DISCORD_TOKEN belongs to the application {application.name}.")
    if application.interactions_endpoint_url:
        yield Finding(
            Verdict.PROBLEM,
            "The application has an Interactions Endpoint URL, so no command or press will reach the bot.",
            "Empty it on the General Information page of the developer portal.",
        )
    if application.bot_require_code_grant:
        yield Finding(
            Verdict.PROBLEM,
            "The bot requires an OAuth2 code grant, so its invite link will not work.",
            "Turn that off on the Bot page of the developer portal.",
        )
    if application.approximate_guild_count == 0:
        yield Finding(Verdict.WARNING, "The bot is in no server yet.", f"Open {invite_link(str(application.id))}")


def _gateway(gateway: GatewayInfo, settings: DiscordSettings) -> Iterator[Finding]:
    limit = gateway.session_start_limit
    left = f"{limit.remaining} of today's {limit.total} logins are left"
    if pause := limit.pause():
        remedy = "Look in the logs for why the bot keeps restarting."
        yield Finding(Verdict.WARNING, f"{left}, so the next will wait {pause:.0f} s.", remedy)
    else:
        yield Finding(Verdict.OK, f"{left}.")
    if settings.shard_count and settings.shard_count < gateway.shards:
        yield Finding(
            Verdict.WARNING,
            f"DISCORD_SHARD_COUNT is {settings.shard_count}, and Discord recommends {gateway.shards}.",
            "Raise it in every process, and share the new shards out with DISCORD_SHARD_IDS.",
        )
