"""The names of a tournament's rounds, by how many are left."""

from bot.views.messages import Message

ROUNDS = {
    1: Message("Final"),
    2: Message("Semi-finals"),
    3: Message("Quarter-finals"),
    4: Message("Round of 16"),
    5: Message("Round of 32"),
}
MATCHES = {
    1: Message("Tournament final"),
    2: Message("Tournament semi-final"),
    3: Message("Tournament quarter-final"),
    4: Message("Tournament round of 16"),
    5: Message("Tournament round of 32"),
}
