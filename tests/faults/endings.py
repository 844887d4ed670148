"""Every game and tournament ends, verifies, is recorded once and frees its seats."""

import re
from collections import Counter, defaultdict
from hashlib import sha256

from bot.games import CodeError, verify, verify_code
from bot.games.casino import STARTING_CHIPS
from bot.records import DailyRun, DailyScore, Match, Mode, Nudge, Purse, Seating, Stats, Tournament, Wager

ENDS, VERIFIES, RECORDED = "every game ends", "every game verifies", "every game is recorded once"
FREES, BRACKETS = "every game frees its seats", "each place in a bracket is won in one match"
FIGURES = ("wins", "losses", "draws", "wars", "unranked", "titles")


def judge(verdict, rig, evidence):
    final, boards, earned = evidence.final, evidence.boards(), defaultdict(Counter)
    for key, record in final.items():
        versions = evidence.histories[key]
        verdict.require(not isinstance(record, Seating), FREES, f"{record}")
        if record is None and isinstance(versions[0].record, Match | Tournament):
            verdict.count("Games", "taken back, since the platform would not post them")
            verdict.require(
                not any(one.record.handle for one in versions[:-1]), ENDS, f"{key} was played, and vanished"
            )
        elif isinstance(record, Match) and record.is_private and not record.is_over:
            verdict.count("Games", "daily tries left to lapse at midnight")
        elif isinstance(record, Match | Tournament | Wager | Nudge) and not record.is_over:
            verdict.fail(ENDS, f"{key} is still waiting for {record.timer.name}")
        elif isinstance(record, Nudge):
            verdict.count("Checked", "nudges")
        elif isinstance(record, Wager):
            hands = {version.record.step: version.record.hand for version in versions}
            earned[record.player.id]["chips"] += sum(hand.net for hand in hands.values() if not hand.waiting)
            verdict.count("Games", "casino hands", sum(not hand.waiting for hand in hands.values()))
        elif isinstance(record, Tournament) and record.champion:
            _judge_bracket(verdict, record, final)
            earned[record.champion.id]["titles"] += record.awards_title
        elif isinstance(record, Tournament) or (isinstance(record, Match) and record.closing):
            verdict.count("Games", "invitations and lobbies that closed")
        elif isinstance(record, Match) and (replayed := _replay(verdict, record, boards[key])):
            _count_game(verdict, rig, evidence.chat, versions)
            _earn(earned, record, replayed)
    _judge_records(verdict, final, earned)


def _count_game(verdict, rig, chat, versions):
    match = versions[-1].record
    ended = next(version.time for version in versions if version.record.is_over)
    verdict.count("Games", "dealt, ended and verified")
    for kind in (f"on {chat.platform}", match.variant, match.mode):
        verdict.count("Games dealt", str(kind))
    verdict.count("Games dealt", "played out by a timer", match.abandoned)
    verdict.count("Games dealt", "in a direct message", match.channel in chat.direct_channels)
    verdict.count("Games dealt", "across the upgrade", versions[0].time < rig.upgraded_at < ended)


def _replay(verdict, match, messages):
    """From the code that the players were shown, where it fitted on the board."""
    game, text = match.game, "\n".join(sight.message.text for sights in messages.values() for sight in sights)
    [code, *others] = {*re.findall(r"warbot verify (?:--hash \w+ )?(\w+)", text), verify_code(game)}
    try:
        replayed = verify(code)
    except CodeError as error:
        verdict.fail(VERIFIES, f"{match.key}: {error}")
        return None
    agrees = (replayed.outcome, replayed.battles, replayed.counts) == (game.outcome, game.battles, game.counts)
    sealed = all(sha256(replayed.secret).hexdigest()[:12] in first.message.text for first, *_ in messages.values())
    verdict.require(agrees and sealed and not others, VERIFIES, f"{match.key}: {agrees=}, {sealed=}, {others=}")
    return replayed


def _judge_bracket(verdict, tournament, final):
    matches = [one for one in final.values() if isinstance(one, Match) and one.channel == tournament.channel]
    won = {one.id: one.players[seat].id for one in matches if (seat := one.game.outcome.winner) is not None}
    places = {
        bout.game: tournament.players[bout.winner].id for bouts in tournament.rounds for bout in bouts if bout.game
    }
    verdict.require(won == places and len(won) == len(tournament.players) - 1, BRACKETS, f"{tournament.key}: {won}")
    verdict.count("Games", "tournaments won")


def _earn(earned, match, game):
    outcome = game.outcome
    if match.mode is Mode.DAILY:
        earned[match.players[0].id].update(days=1, score=game.scores[0] - game.scores[1])
        return
    for seat, player in enumerate(match.players[:1] if match.mode is Mode.SOLO else match.players):
        result = "wins" if seat == outcome.winner else "draws" if seat in outcome.drawn else "losses"
        earned[player.id].update({"unranked": 1} if match.unranked else {result: 1, "wars": game.wars_won[seat]})


def _judge_records(verdict, final, earned):
    stored = defaultdict(Counter)
    for record in final.values():
        match record:
            case Stats():
                stored[record.member].update({name: getattr(record, name) for name in FIGURES})
            case Purse():
                stored[record.member]["chips"] += record.free - STARTING_CHIPS
            case DailyRun():
                stored[record.member]["days"] += record.days
            case DailyScore():
                stored[record.member]["score"] += record.score
    for member in {*earned, *stored}:
        verdict.require(stored[member] == earned[member], RECORDED, f"{member}: {stored[member]}, not {earned[member]}")
        verdict.count("Checked", "members whose records and chips add up")
