"""A bot on bare Bolt that answers every press with the message in the file BOARD."""

import asyncio
import json
import os
import re
from pathlib import Path

import aiohttp
from slack_bolt.adapter.socket_mode.aiohttp import AsyncSocketModeHandler
from slack_bolt.async_app import AsyncApp
from slack_sdk.web.async_client import AsyncWebClient

board = json.loads(Path(os.environ["BOARD"]).read_text())


async def main():
    # Bolt's own `respond` opens a session for each call, and by default Bolt polls for the `ack`. Both cost more.
    session = aiohttp.ClientSession()
    client = AsyncWebClient(os.environ["SLACK_BOT_TOKEN"], os.environ["SLACK_API_URL"], session=session)
    app = AsyncApp(client=client, process_before_response=True)

    @app.action(re.compile(""))
    async def press(ack, body):
        await ack()
        async with session.post(body["response_url"], json=board) as answer:
            await answer.read()

    await AsyncSocketModeHandler(app, os.environ["SLACK_APP_TOKEN"]).connect_async()
    print("Ready", flush=True)
    await asyncio.Future()


asyncio.run(main())
