"""The code that lets anybody deal and play a finished game again. docs/fair-deal.md specifies its format."""

from base64 import b32decode, b32encode
from hashlib import sha256

import msgspec
from msgspec.structs import replace

from bot.games.engine.game import Game, Move, Phase
from bot.games.errors import CodeError, IllegalMove
from bot.games.mechanics import mechanic_of
from bot.games.notation.house_rules import parse_rules, rule_words
from bot.games.notation.variants import PLAYABLE_VARIANTS, VARIANTS, Variant
from bot.games.start import deal

_PREFIX = "w1"
_CHECK_BYTES = 4
_MISTYPED = "That code is mistyped or incomplete. Copy all of it from the end of the game."


class _Claim(msgspec.Struct, array_like=True, forbid_unknown_fields=True):
    secret: bytes
    cut: str
    seats: int
    variant: str
    words: str
    moves: tuple[Move, ...]


def verify_code(game: Game) -> str:
    """The code that proves a finished game: lower-case letters and digits."""
    if game.phase is not Phase.OVER:
        raise IllegalMove("The code holds the secret, so it is given only when the game is over.")
    if not game.live:
        raise IllegalMove("Only a game that was dealt has a code.")
    variant = closest_variant(game)
    claim = _Claim(game.secret, game.cut, game.seats, variant.name, rule_words(game.rules, variant.rules), game.moves)
    return _seal(msgspec.msgpack.encode(claim))


def verify(code: str) -> Game:
    """Deal and play the game in `code` again, and return it finished. Raises CodeError.

    To tie it to a board, compare `commitment(game.secret)` with the hash that the board showed.
    """
    payload = _unseal(_cleaned(code))
    try:
        return _replay(msgspec.msgpack.decode(payload, type=_Claim))
    except (msgspec.DecodeError, ValueError, LookupError) as error:
        raise CodeError("That code does not describe a game played by the rules.") from error


def is_code(text: str) -> bool:
    """Whether `text` looks like a verify code, even a mistyped one."""
    return _cleaned(text).startswith(_PREFIX)


def closest_variant(game: Game) -> Variant:
    """The variant that needs fewest house rules to describe the game."""

    def cost(variant: Variant) -> tuple[bool, int]:
        return variant.rules.max_seats != game.rules.max_seats, len(rule_words(game.rules, variant.rules))

    alike = (variant for variant in PLAYABLE_VARIANTS.values() if mechanic_of(variant.rules) is mechanic_of(game.rules))
    return min((variant for variant in alike if variant.rules.max_seats >= game.seats), key=cost)


def _cleaned(code: str) -> str:
    return "".join(code.split()).strip("`'\"").lower()


def _seal(payload: bytes) -> str:
    return _PREFIX + b32encode(payload + sha256(payload).digest()[:_CHECK_BYTES]).decode().rstrip("=").lower()


def _unseal(code: str) -> bytes:
    if not code.startswith(_PREFIX):
        raise CodeError(f"That is not a code that this version reads: they start with {_PREFIX}.")
    letters = code.removeprefix(_PREFIX).upper()
    try:
        payload = b32decode(letters + "=" * (-len(letters) % 8))[:-_CHECK_BYTES]
    except ValueError:
        raise CodeError(_MISTYPED) from None
    if _seal(payload) != code:
        raise CodeError(_MISTYPED)
    return payload


def _replay(claim: _Claim) -> Game:
    rules = parse_rules(claim.words, VARIANTS[claim.variant])
    game = deal(rules, claim.seats, claim.secret, claim.cut)
    return replace(mechanic_of(rules).replay(game, claim.moves), skipped=None)
