"""What `warbot setup discord` prints."""

import base64
import re

# View Channel, Send Messages, Embed Links, Attach Files, Create Public Threads, and Send Messages in Threads.
INVITED = 1 << 10 | 1 << 11 | 1 << 14 | 1 << 15 | 1 << 35 | 1 << 38

_AUTHORIZE = "https://discord.com/oauth2/authorize"
_STEPS = """\
Add War to Discord

1. Open https://discord.com/developers/applications, press New Application, and name it War.
   Leave its Interactions Endpoint URL empty. On its Installation page, tick User Install.
2. On its Bot page press Reset Token, and copy the token. Leave the privileged intents off.
3. Put the token in a file named .env, in the folder where you run warbot:

       DISCORD_TOKEN=the token

4. Open this link, and choose a server where you have Manage Server:

       {link}

   To play in direct messages, and in servers without the bot, add it to your own account:

       {member_link}
{hint}
5. Run `warbot doctor` to check it all, then `warbot serve`.
6. In any channel of the server, type /war solo.

To keep others from adding the bot, untick User Install and set Install Link to None on the
Installation page, and then turn off Public Bot on the Bot page.
From 100 servers, Discord wants the application verified, with a link to a privacy policy."""

_HINT = """
   In place of APPLICATION_ID, write the one on the General Information page.
   Or run this command again after step 3, and it fills that in.
"""


def steps(application: str | None) -> str:
    known = application or "APPLICATION_ID"
    return _STEPS.format(link=invite_link(known), member_link=_member_link(known), hint="" if application else _HINT)


def invite_link(application: str) -> str:
    scopes = "bot+applications.commands"
    return f"{_AUTHORIZE}?client_id={application}&scope={scopes}&permissions={INVITED}"


def _member_link(application: str) -> str:
    return f"{_AUTHORIZE}?client_id={application}&scope=applications.commands&integration_type=1"


def application_in(token: str) -> str | None:
    """A bot's token begins with its id, in base64, and a bot shares that id with its application."""
    try:
        decoded = base64.urlsafe_b64decode(token.partition(".")[0] + "==").decode()
    except ValueError:
        return None
    return decoded if re.fullmatch("[0-9]{17,20}", decoded) else None
