"""Which key does what. A board's button keeps its key in every phase, so that a quick hand never forfeits."""

from bot.chat import Button, Emphasis, Phrase, Tone, View

QUIT = "q"
DISMISS = "esc"
PRIMARY = "space"
COMMAND_KEYS = {"r": "rules", "o": "odds"}
KEY_LABELS = {"r": Phrase.RULES, "o": Phrase.ODDS, QUIT: Phrase.QUIT}
AUTOPILOT = "auto"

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
_SPARE_KEYS = "1234567890bceghijkpsuvwyz"


def buttons_by_key(board: View | None, private: View | None) -> dict[str, Button]:
    """Every button on the screen. The primary one is there twice, the second time under `PRIMARY`."""
    spare = iter(_SPARE_KEYS)
    asked = dict(zip(_buttons(private), spare, strict=False))
    keys = {key: button for button, key in asked.items()}
    keys |= {_BOARD_KEYS.get(button.action) or next(spare, ""): button for button in _buttons(board)}
    # Somebody holding Space down should get to see how the game ended.
    eligible = [*asked] if asked or not board or board.tone is Tone.OVER else _buttons(board)
    if primary := next((button for button in eligible if button.emphasis is Emphasis.PRIMARY), None):
        keys[PRIMARY] = primary
    return keys


def _buttons(view: View | None) -> list[Button]:
    return [button for row in view.buttons for button in row] if view else []
