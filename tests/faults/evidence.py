"""What happened in one community: all that was asked, shown and stored."""

import re
from collections import defaultdict
from dataclasses import dataclass, field

from bot.records import Board, Match, Tournament, Wager
from tests.faults.reading import buttons_of


@dataclass
class Evidence:
    chat: object
    histories: dict  # by key, every version that was stored
    asks: list = field(default_factory=list)
    sights: list = field(default_factory=list)

    @property
    def final(self):
        return {key: versions[-1].record for key, versions in self.histories.items()}

    def key_of(self, button):
        """The record that a button names, if it was ever stored."""
        keys = (kind.key_of(button.target) for kind in (Match, Tournament, Wager))
        return next((key for key in keys if key in self.histories), None)

    def known_messages(self):
        """The key of each message whose handle was ever stored."""
        return {
            message: key
            for key, versions in self.histories.items()
            for version in versions
            if isinstance(version.record, Board) and (message := message_of(version.record.handle))
        }

    def replaced_before(self, moment):
        """The messages that had given way to another by then."""
        found = set()
        for versions in self.histories.values():
            boards = [one.record for one in versions if isinstance(one.record, Board) and one.time < moment]
            messages = [message_of(board.handle) for board in boards]
            found |= set(messages) - set(messages[-1:])
        return found

    def boards(self):
        """By key and then by message, the sights of each record's public messages."""
        keys, found = self.known_messages(), defaultdict(lambda: defaultdict(list))
        for sight in self.sights:
            message = sight.message
            for button in buttons_of(message).values():
                keys.setdefault(message.id, self.key_of(button))
            if not message.only_for and (key := keys.get(message.id)):
                found[key][message.id].append(sight)
        return found


def message_of(handle):
    """On both platforms a message's id is the second field, where it is known."""
    return [*re.split("[ /]", handle), ""][1]


def gather_evidence(rig):
    histories, found = rig.store.journal.histories(), {}

    def of(chat, channel):
        community = chat.community_of(channel)
        return found.setdefault(community, Evidence(chat, histories[community]))

    for chat in rig.chats:
        for ask in chat.asks:
            of(chat, ask.channel).asks.append(ask)
        for sight in chat.sights:
            of(chat, sight.message.channel).sights.append(sight)
    return list(found.values())
