"""A bot on bare discord.py that answers every press with the message in the file BOARD, and the PNG in PICTURE."""

import io
import json
import os
from pathlib import Path

import discord
import yarl

board = json.loads(Path(os.environ["BOARD"]).read_text())
png = Path(os.environ["PICTURE"]).read_bytes() if "PICTURE" in os.environ else None


class Bot(discord.Client):
    async def setup_hook(self):
        self.buttons = discord.ui.View(timeout=None)
        for number, row in enumerate(board["components"]):
            for button in row["components"]:
                looks = {"label": button["label"], "emoji": button["emoji"]["name"], "row": number}
                style = discord.ButtonStyle(button["style"])
                self.buttons.add_item(discord.ui.Button(custom_id=button["custom_id"], style=style, **looks))
        self.buttons.stop()  # or the library would keep it for each message

    async def on_ready(self):
        print("Ready", flush=True)

    async def on_interaction(self, interaction):
        parts = {"content": board["content"], "view": self.buttons}
        if png:  # an upload could outlast the three seconds that the first response has
            await interaction.response.defer()
            await interaction.edit_original_response(**parts, attachments=[discord.File(io.BytesIO(png), "table.png")])
        else:
            await interaction.response.edit_message(**parts, attachments=[])


discord.http.Route.BASE = os.environ["DISCORD_API_URL"]
discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(os.environ["DISCORD_GATEWAY_URL"])
Bot(intents=discord.Intents(guilds=True), max_messages=None, guild_ready_timeout=0.05).run(os.environ["DISCORD_TOKEN"])
