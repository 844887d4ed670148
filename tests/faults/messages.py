"""Every message comes to show its record's end, or that the board has moved.

No bot can edit a message whose id it never learnt, or one for which it has no token left. Those are counted apart,
and then pressed: that must mend them.
"""

from bot.records import Board, Contest, DailyShare, Match, Nudge, Wager
from bot.views.buttons import Verb
from bot.views.notices import moved
from bot.views.render import render
from tests.faults.evidence import message_of
from tests.faults.reading import labels_of, shows

SHOWS, RETIRES = "every game's message shows the end", "every old board is retired"
MENDS = "a press mends a message that the bot could not edit"
LAST_WORD = 2.5  # seconds for a bot to follow up a post, with the longest delay that one is given
AT_THE_END = (Verb.REMATCH, Verb.DEAL_AGAIN)


def _outdated(rig, evidence):
    """For each message that is not as it should end up: its record, and its first and last sights."""
    final = evidence.final
    return [
        (final[key], sights[0], sights[-1])
        for key, messages in evidence.boards().items()
        for sights in messages.values()
        if final[key] and not _is_final(rig, final[key], sights[-1])
    ]


def awaiting_repeat(rig, evidence):
    """The records with an outdated message that the bot can still mend."""
    return [record for record, first, _ in _outdated(rig, evidence) if not _excuse(rig, evidence, first)]


def _is_final(rig, record, sight):
    message = sight.message
    if sight.time < rig.upgraded_at:  # in the old release's words
        return len(message.buttons) == len(labels_of(message, *AT_THE_END))
    is_own = message.id == message_of(record.handle)
    return shows(message, render(record)) or (not is_own and shows(message, moved(record)))


def judge(verdict, rig, evidence):
    """Return the messages that were counted apart, each with its record."""
    boards, apart = evidence.boards(), []
    for key, record in evidence.final.items():
        if isinstance(record, Board) and not record.is_private and not boards[key]:
            _judge_unposted(verdict, rig, evidence, record)
    wrong = _outdated(rig, evidence)
    verdict.count("Checked", "messages that end as they should", sum(map(len, boards.values())) - len(wrong))
    for record, first, last in wrong:
        message = last.message
        if excuse := _excuse(rig, evidence, first):
            verdict.set_apart(excuse)
            apart.append((record, message))
        else:
            guarantee = SHOWS if message.id == message_of(record.handle) else RETIRES
            verdict.fail(guarantee, f"{record.key} in {message.channel} since {last.time:.2f}: {message.text!r}")
    return apart


def _excuse(rig, evidence, first):
    is_known = first.message.id in evidence.known_messages()
    channel, posted = first.message.channel, first.time
    if channel in evidence.chat.direct_channels:
        if not is_known and evidence.chat.platform == "slack":
            return "boards in Slack's direct messages that nobody pressed, which alone tells their id"
        if any(ask.spent for ask in evidence.asks if ask.channel == channel):
            return "boards in direct messages whose token or response URL had expired"
    if is_known and first.message.id in evidence.replaced_before(rig.upgraded_at):
        return "old boards that the old release left live"
    if is_known:
        return None
    if rig.timeline.during(posted, posted, "misleading"):
        return "messages whose id was never known, the platform having posted them and answered 5xx"
    if _died_after(rig.timeline, posted):
        return "messages whose id was never known, the bot having died before it could store it"
    return None


def _judge_unposted(verdict, rig, evidence, record):
    stored = evidence.histories[record.key][0].time
    hindered = any(ask.hindered for ask in evidence.asks if ask.channel == record.channel)
    if isinstance(record, Nudge | DailyShare) or (isinstance(record, Wager) and hindered):
        return  # none of these holds anybody up, so they are not posted at all costs
    is_by_request = not record.is_posted_by_bot
    margin = 2 * LAST_WORD + rig.timeline.lost(stored - LAST_WORD, stored + 2 * LAST_WORD)
    if is_by_request and rig.timeline.during(stored - margin, stored + margin, "dying", "out", "frozen"):
        verdict.set_apart("games never posted, a bot or the store having failed just after storing them")
    else:
        verdict.fail(SHOWS, f"{record.key} in {record.channel} was never posted")


def _died_after(timeline, moment):
    """Whether a bot died between sending something and its first chance to tell the store."""
    hindrances = timeline.during(moment, moment + LAST_WORD, "out", "forgotten", "frozen")
    chance = max([moment, *(spell.end for spell in hindrances)])
    margin = LAST_WORD + timeline.lost(moment - LAST_WORD, chance + LAST_WORD)
    return bool(timeline.during(moment - margin, chance + margin, "dying"))


async def press_to_mend(verdict, chat, record, message):
    if not message.buttons or isinstance(record, DailyShare):
        return
    people = record.players if isinstance(record, Contest) else [record.player]
    member = people[0 if isinstance(record, Match) and record.bot_seats else -1].id
    label = next(iter(message.buttons))
    await chat.ask(member, message.channel, message.buttons[label], chat.press(member, message, label))
    try:
        await chat.until(lambda: any(shows(chat.now(message), view) for view in (render(record), moved(record))), 20)
        verdict.count("Checked", "messages counted apart, and then mended by a press")
    except AssertionError:
        verdict.fail(MENDS, f"{record.key} in {message.channel}: {chat.now(message).text!r}")
