import io
import json
import logging
import sys
import threading

import pytest

from bot.app import logs
from bot.app.logs import formatter, redact


@pytest.mark.parametrize(
    ("text", "left"),
    [
        (
            "POST https://discord.com/api/v10/interactions/123/aW50ZXJhY3Rpb246MTIz/callback failed",
            "POST https://discord.com/api/v10/interactions/123/[redacted] failed",
        ),
        (
            "url='http://127.0.0.1:1/api/v10/webhooks/456/aW50ZXJh-Y3_Rp/messages/@original'",
            "url='http://127.0.0.1:1/api/v10/webhooks/456/[redacted]'",
        ),
        ("404 for https://hooks.slack.com/actions/T1/22/XyZ", "404 for https://hooks.slack.com/actions/[redacted]"),
        ("https://hooks.slack-gov.com/commands/1234/56/XyZ", "https://hooks.slack-gov.com/commands/[redacted]"),
        ("https://hooks.slack.com/app/T1/22/XyZ", "https://hooks.slack.com/app/[redacted]"),
        ("{'response_url': 'http://proxy/any', 'n': 1}", "{'response_url': '[redacted]', 'n': 1}"),
        ("response_url=https%3A%2F%2Fproxy%2Fany", "response_url=[redacted]"),
        ("Bearer xoxb-12-34-aBc is not xoxb-...", "Bearer xoxb-[redacted] is not xoxb-..."),
        ("wss://wss.slack.com/link/?ticket=12-ab", "wss://wss.slack.com/link/?ticket=[redacted]"),
    ],
)
def test_an_address_that_is_a_key_is_struck_out(text, left):
    assert redact(text, ()) == left


def test_paths_and_ordinary_addresses_stay():
    text = 'File "/app/bot/commands/Table.py", PUT https://discord.com/api/v10/applications/1/commands'
    assert redact(text, ()) == text


def test_a_secret_is_struck_out_however_it_is_escaped_and_when_it_holds_another():
    secret = "a\\b c/é"
    text = f"{secret} {[secret]} a%5Cb%20c%2F%C3%A9 a%5Cb+c%2F%C3%A9"
    assert redact(text, ["a\\b", secret]) == "[redacted] ['[redacted]'] [redacted] [redacted]"


def test_a_paused_log_keeps_its_first_lines_and_counts_the_rest(monkeypatch):
    reached, resumed, caught_up = (threading.Event() for _ in range(3))

    class Console(io.StringIO):
        def write(self, text):
            reached.set()
            assert resumed.wait(30)
            super().write(text)
            if text == "kept 2\n":
                caught_up.set()

    console = Console()
    monkeypatch.setattr(logs, "MAX_WAITING_LINES", 2)
    monkeypatch.setattr(logging.getLogger(), "handlers", [logging.StreamHandler(console)])
    with logs.written_in_background(console):
        logging.error("paused")
        assert reached.wait(30)
        for line in ("kept 1", "kept 2", "lost", "lost", "lost"):
            logging.error(line)
        resumed.set()
        assert caught_up.wait(30)
        logging.error("resumed")
    dropped = "Lines were dropped while nothing read the log: 3"
    assert console.getvalue().splitlines() == ["paused", "kept 1", "kept 2", dropped, "resumed"]


def line_for(secret, *, for_people):
    try:
        raise ConnectionError(f"refused {secret}")
    except ConnectionError:
        record = logging.LogRecord("library", logging.ERROR, "", 0, "Login as %s", (secret,), sys.exc_info())
    record.headers = {"Authorization": secret}
    return formatter(io.StringIO(), [secret], for_people=for_people).format(record)


def test_a_library_line_becomes_json_with_no_secret_in_its_message_fields_or_traceback():
    line = json.loads(line_for('hun"tér2', for_people=False))
    assert (line["level"], line["logger"], line["event"]) == ("error", "library", "Login as [redacted]")
    assert line["headers"] == "{'Authorization': '[redacted]'}"
    assert line["exception"].endswith("ConnectionError: refused [redacted]")


def test_a_line_for_people_keeps_its_traceback_on_lines_of_its_own():
    first, *traceback = line_for("hunter2", for_people=True).splitlines()
    assert "Login as [redacted]" in first
    assert "hunter2" not in first
    assert traceback[-1] == "ConnectionError: refused [redacted]"
