"""Which key does what. A board's button keeps its key in every phase, so that a quick hand never forfeits."""

from bot.chat import Button, Emphasis, Phrase, Tone, View

QUIT = "q"
DISMISS = "esc"
PRIMARY = "space"
COMMAND_KEYS = {"s": "status", "r": "rules", "o": "odds"}
KEY_LABELS = {"s": Phrase.STATUS, "r": Phrase.RULES, "o": Phrase.ODDS, QUIT: Phrase.QUIT}
AUTOPILOT = "auto"
PICK = "pick"

_BOARD_KEYS = {  # by `Button.action`
    "flip": "f",
    "next": "n",
    "declare": "d",
    "look": "l",
    "tops": "t",
    AUTOPILOT: "a",
    "quit": "x",
    "rematch": "m",
}
# By label. The queen's key stands beside Q, so that somebody who means to quit never spends her.
_CARD_KEYS = {"A": "a", **{digit: digit for digit in "23456789"}, "10": "0", "J": "j", "Q": "w", "K": "k"}
_BOARD_KEYS_WITH_PICKS = _BOARD_KEYS | {AUTOPILOT: "p"}
_SPARE_KEYS = "1234567890bceghijkuvwyz"


def offers_picks(board: View | None) -> bool:
    return any(button.action == PICK for button in _buttons(board))


def buttons_by_key(board: View | None, private: View | None, *, has_picks: bool = False) -> dict[str, Button]:
    """Every button on the screen. The primary one is there twice, the second time under `PRIMARY`.

    In a game that `has_picks`, a card's key does nothing else, even when that card is not on offer.
    """
    spare = (key for key in _SPARE_KEYS if not (has_picks and key in _CARD_KEYS.values()))
    by_action = _BOARD_KEYS_WITH_PICKS if has_picks else _BOARD_KEYS
    asked = dict(zip(_buttons(private), spare, strict=False))
    keys = {key: button for button, key in asked.items()}
    for button in _buttons(board):
        key = _CARD_KEYS.get(button.label) if button.action == PICK else by_action.get(button.action)
        keys[key or next(spare, "")] = button
    # Somebody holding Space down should get to see how the game ended.
    eligible = [*asked] if asked or not board or board.tone is Tone.OVER else _buttons(board)
    if primary := next((button for button in eligible if button.emphasis is Emphasis.PRIMARY), None):
        keys[PRIMARY] = primary
    return keys


def _buttons(view: View | None) -> list[Button]:
    return [button for row in view.buttons for button in row] if view else []
