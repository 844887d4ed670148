"""The bots stop cleanly, send nothing that a platform forbids, and log no secret and no traceback."""

import re
from base64 import b64encode

from bot.records import Match
from tests.faults.stores import REDIS_PASSWORD
from tests.standins.slack_server import APP_TOKEN, SIGNING_SECRET
from tests.standins.slack_workspaces import CLIENT_SECRET, SECRET_KEY

_PASSING = re.compile(r"token-\d+|\d{38}")  # the stand-ins' interaction tokens, and the keys of their response URLs


def judge(verdict, rig, communities):
    secrets = {REDIS_PASSWORD, APP_TOKEN, SIGNING_SECRET, CLIENT_SECRET, SECRET_KEY, rig.discord.token}
    secrets |= {slack.bot_token for slack in rig.slack.chats}
    for evidence in communities:
        for first, *_ in evidence.histories.values():
            if isinstance(match := first.record, Match):
                secret = match.secret or match.game.secret
                secrets |= {secret.hex(), b64encode(secret).decode(), repr(secret)[2:-1].replace("\\", "\\\\")}
    for bot in rig.bots:
        log = bot.log
        verdict.count("Checked", "lines of log", log.count("\n"))
        for leak in [*_PASSING.findall(log), *(secret for secret in secrets if secret in log)]:
            verdict.fail("no log holds a secret", leak)
        for line in log.splitlines():
            verdict.require(
                line.startswith(("{", "warbot: ")) and "Traceback" not in line, "no log holds a traceback", line
            )
    for bad_exit in rig.bad_exits:
        verdict.fail("a bot runs until it is stopped, and then exits 0 within 10 s", bad_exit)
    for violation in [violation for chat in rig.chats for violation in chat.violations]:
        verdict.fail("the platform accepts what the bot sends", violation)
