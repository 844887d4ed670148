"""A record that one message shows. `bot.service.delivery.repaint` keeps the two in step."""

from collections.abc import Mapping

from bot.records.record import Number, Record, Timer


class Board(Record, kw_only=True):
    channel: str
    handle: str = ""  # empty until the message is posted
    retired: str = ""  # the message that showed it before, to which a late press must not take it back
    retiring: dict[str, Number] = {}  # old messages' handles, and when each is to be told for the last time
    pings: list[str] = []  # whom posting it notifies
    language: str = ""  # settled when it is first shown; in version 1 there was only English
    revision: int = 0  # grows whenever the message should change
    deadline: Number = 0  # of `timer`; 0 for none
    repaint_at: Number = 0  # set until the message is known to show this revision, where no press would mend it
    repeat_at: Number = 0  # when its end is shown once more, over any edit that was still on its way
    failed_paints: int = 0

    @property
    def is_over(self) -> bool:
        raise NotImplementedError

    @property
    def timer(self) -> Timer:
        """What `deadline` is for, until it is over."""
        raise NotImplementedError

    @property
    def timers(self) -> Mapping[Timer, int]:
        repaint_at = self.repaint_at or min(filter(None, (self.repeat_at, *self.retiring.values())), default=0)
        return {Timer.DELETION if self.is_over else self.timer: self.deadline, Timer.REPAINT: repaint_at}

    @property
    def is_posted_by_bot(self) -> bool:
        """Whether no request opens it, so that the bot posts it by itself."""
        return False

    @property
    def is_private(self) -> bool:
        """Whether it is only ever shown to its player, in answer to their own request."""
        return False

    @property
    def posted_under(self) -> str:
        """The handle of the message in whose thread the bot posts it, if any."""
        return ""
