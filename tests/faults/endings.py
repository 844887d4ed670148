"""Every game ends, verifies, is recorded once and frees its seats, and its message shows the end."""

import re
from collections import Counter, defaultdict
from hashlib import sha256

from bot.games import CodeError, verify, verify_code
from bot.games.casino import STARTING_CHIPS
from bot.records import Match, Mode, Purse, Seating, Stats, Wager
from tests.faults.moves import key_shown, position, position_shown

ENDS, VERIFIES, RECORDED = "every game ends", "every game verifies", "every game is recorded once"
FREES, SHOWS = "every game frees its seats", "every game's message shows the end"
FIGURES = ("wins", "losses", "draws", "wars", "unranked")
LAST_WORD = 2.5  # seconds for a bot to follow up a post or an edit, with the longest delay that an edit is given


def judge(verdict, rig, chat, histories):
    final = {key: versions[-1].record for key, versions in histories.items()}
    sights, earned = defaultdict(list), defaultdict(Counter)
    for sight in chat.sights:
        sights[key_shown(sight.message)].append(sight)
    for key, record in final.items():
        verdict.require(not isinstance(record, Seating), FREES, f"{record}")
        if record is None and key.startswith(Match.KIND):
            verdict.count("Games", "taken back, since the platform would not post them")
            verdict.require(len({position_shown(one.message) for one in sights[key]}) < 2, ENDS, f"{key} vanished")
        elif isinstance(record, Match | Wager) and not record.is_over:
            verdict.fail(ENDS, f"{key} stays at {position(record)}")
        elif isinstance(record, Match | Wager):
            _judge_messages(verdict, rig.timeline, chat, histories[key], sights[key])
            if isinstance(record, Wager):
                hands = {version.record.step: version.record.hand for version in histories[key]}
                earned[record.player.id]["chips"] += sum(hand.net for hand in hands.values() if not hand.waiting)
                verdict.count("Games", "casino hands", sum(not hand.waiting for hand in hands.values()))
            elif not record.game:
                verdict.count("Games", "invitations and lobbies that closed")
            elif replayed := _replay(verdict, record, sights[key]):
                _count_game(verdict, chat, record)
                _earn(earned, record, replayed)
    _judge_records(verdict, final, earned)


def _count_game(verdict, chat, match):
    verdict.count("Games", "dealt, ended and verified")
    for kind in (f"on {chat.platform}", match.variant, match.mode, *["played out by a timer"] * match.abandoned):
        verdict.count("Games dealt", str(kind))


def _replay(verdict, match, sights):
    """From the code that the players were shown, where it fitted on the board."""
    game, text = match.game, "\n".join(sight.message.text for sight in sights)
    [code, *others] = {*re.findall(r"warbot verify (\w+)", text), verify_code(game)}
    try:
        replayed = verify(code)
    except CodeError as error:
        verdict.fail(VERIFIES, f"{match.key}: {error}")
        return None
    agrees = (replayed.outcome, replayed.battles, replayed.counts) == (game.outcome, game.battles, game.counts)
    sealed = set(re.findall(r"· hash\W+(\w+)", text)) == {sha256(replayed.secret).hexdigest()} or not sights
    verdict.require(agrees and sealed and not others, VERIFIES, f"{match.key}: {agrees=}, {sealed=}, {others=}")
    return replayed


def _earn(earned, match, game):
    outcome = game.outcome
    for seat, player in enumerate(match.players[:1] if match.mode is Mode.SOLO else match.players):
        result = "wins" if seat == outcome.winner else "draws" if seat in outcome.drawn else "losses"
        earned[player.id].update({"unranked": 1} if match.unranked else {result: 1, "wars": game.wars_won[seat]})


def _judge_records(verdict, final, earned):
    for member in {*earned, *(record.id for record in final.values() if isinstance(record, Stats | Purse))}:
        stats = final.get(Stats.key_of(member)) or Stats(id=member)
        purse = final.get(Purse.key_of(member)) or Purse(id=member, chips=STARTING_CHIPS)
        stored = Counter({name: getattr(stats, name) for name in FIGURES} | {"chips": purse.free - STARTING_CHIPS})
        verdict.require(stored == earned[member], RECORDED, f"{member} has {stored}, and earned {earned[member]}")
        verdict.count("Checked", "members whose records and chips add up")


def _judge_messages(verdict, timeline, chat, versions, sights):
    record, handles = versions[-1].record, " ".join(version.record.handle for version in versions)
    if not sights:
        stored = timeline.time_of(versions[0].mark)
        if timeline.during(stored - LAST_WORD, stored + 2 * LAST_WORD, "dying", "out"):
            verdict.set_apart("games never posted, a bot or the store having failed just after storing them")
        else:
            verdict.fail(SHOWS, f"{chat.platform} {record.key} was never posted")
    end = position(record)
    for id in {sight.message.id for sight in sights}:
        own = [sight for sight in sights if sight.message.id == id]
        showed_end = any(position_shown(sight.message) == end for sight in own)
        if chat.messages[id] is not own[-1].message:  # it says that the board has moved
            verdict.require(id not in record.handle, SHOWS, f"{record.key} has retired its own message")
        elif position_shown(own[-1].message) == end:
            verdict.count("Checked", "messages that show the end")
        elif id in handles and id not in record.handle:
            verdict.set_apart("old boards that stay as they were, beside a newer one that shows the end")
        elif id not in handles and timeline.during(own[0].time, own[0].time, "misleading"):
            verdict.set_apart("messages whose id was never known, Discord having posted them and answered 5xx")
        elif id not in handles and _died_after(timeline, own[0].time):
            verdict.set_apart("messages whose id was never known, the bot having died before it could store it")
        elif showed_end and _died_after(timeline, own[-1].time):
            verdict.set_apart("ends overwritten by the late edit of a bot that then died")
        else:
            shown = position_shown(own[-1].message)
            detail = f"{chat.platform} {record.key} shows {shown} since {own[-1].time:.2f}, handle {record.handle!r}"
            verdict.fail(SHOWS, detail)


def _died_after(timeline, moment):
    """Whether a bot died between sending something and its first chance to tell the store."""
    hindrances = timeline.during(moment, moment + LAST_WORD, "out", "forgotten", "frozen")
    chance = max([moment, *(spell.end for spell in hindrances)])
    margin = LAST_WORD + timeline.lost(moment - LAST_WORD, chance + LAST_WORD)
    return bool(timeline.during(moment - margin, chance + margin, "dying"))
