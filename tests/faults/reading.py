"""Reading a message without knowing its wording, which changes from one release to the next."""

import re

from bot.chat import Code, Strong
from bot.views.buttons import ButtonId
from bot.views.refusals import Cause

_OPENINGS = {opening: cause for cause in Cause if len(opening := re.split("[{*`]", cause.value.one)[0]) > 8}


def buttons_of(message):
    return {label: ButtonId.parse(id) for label, id in message.buttons.items()}


def labels_of(message, *verbs):
    return [label for label, button in buttons_of(message).items() if button.verb in verbs]


def refusal_in(message):
    return next((cause for opening, cause in _OPENINGS.items() if message.text.startswith(opening)), None)


def shows(message, view):
    """Whether it has the view's buttons, and all its words and numbers in order."""
    if [*message.buttons.values()] != [button.id for row in view.buttons for button in row]:
        return False
    spans = [view.title, *(span for line in view.lines for span in line)]
    texts = [getattr(span, "text", span) for span in spans if isinstance(span, str | Strong | Code)]
    shown = iter(_words(message.text))
    return all(word in shown for text in texts for word in _words(text))


def _words(text):
    return re.findall(r"[A-Za-z]+|[0-9]+", text)
