"""The template holds every message of the code. Babel skips some calls in silence, so these read the code."""

import ast

import pytest

from bot.chat import COMMANDS, GROUPS
from scripts import catalogues

# What each call's first arguments are.
CALLS = {
    **dict.fromkeys(["line", "text", "note", "translatable"], ("one",)),
    **dict.fromkeys(["plural", "Message"], ("one", "many")),
    "Word": ("context", "one"),
}
UPDATE = "run: .venv/bin/python scripts/catalogues.py update"


def messages_in(source):
    """Each one's line, and its context and English forms. None stands for what is not a literal."""
    tree = ast.parse(source)
    imports = [node for node in ast.walk(tree) if isinstance(node, ast.ImportFrom)]
    imports = [node for node in imports if node.module in ("bot.views.messages", "bot.chat", "bot.chat.translation")]
    names = {name.asname or name.name: name.name for node in imports for name in node.names}
    names |= {node.name: node.name for node in tree.body if isinstance(node, ast.ClassDef)}  # in messages.py itself
    for node in ast.walk(tree):
        match node:
            case ast.Call(func=ast.Name(name)) if names.get(name) in CALLS:
                roles = CALLS[names[name]]
            case ast.Call(func=ast.Attribute(ast.Name("messages"), name)) if name in CALLS:
                roles = CALLS[name]
            case ast.Call(func=ast.Attribute(attr="pgettext"), args=[ast.Constant(), *_]):
                roles = CALLS["Word"]
            case _:
                continue
        given = dict(zip(roles, node.args, strict=False))
        given |= {keyword.arg: keyword.value for keyword in node.keywords if keyword.arg in roles}
        given = {role: value.value if isinstance(value, ast.Constant) else None for role, value in given.items()}
        yield node.lineno, (given.pop("context", ""), *given.values())


@pytest.fixture(scope="module")
def template():
    messages = catalogues.read(catalogues.TEMPLATE)
    return {(message.context or "", *catalogues.forms(message.id)) for message in messages if message.id}


@pytest.fixture(scope="module")
def code():
    """Where each message stands."""
    options = [option for command in COMMANDS for option in command.options]
    hints = [hint for option in options for hint in option.choice_hints.values()]
    descriptions = [*GROUPS.values(), *hints, *(entry.description for entry in (*COMMANDS, *options))]
    places = {("", description): "the command table" for description in descriptions}
    for file in catalogues.sources():
        places |= {key: f"{file}:{line}" for line, key in messages_in(file.read_text("utf-8"))}
    return places


def test_every_message_in_the_code_is_a_literal_and_is_in_the_template(code, template):
    missing = [f"{place}: {key}" for key, place in code.items() if key not in template]
    assert not missing, f"{UPDATE}, and see bot/views/messages.py for any that remain:\n" + "\n".join(missing)


def test_the_template_holds_nothing_else(code, template):
    assert template - code.keys() == set(), UPDATE


@pytest.mark.parametrize(
    ("call", "key"),
    [
        ('say("{a}", a=str(say("Deep")))', ("", "Deep")),
        ('say(f"Hello {name}")', ("", None)),
        ('say("Yes" if sure else "No")', ("", None)),
        ('messages.plural("One", many, 2)', ("", "One", None)),
        ('messages.Message("One", many="Many")', ("", "One", "Many")),
    ],
)
def test_calls_that_babel_would_skip_are_found(call, key):
    assert (2, key) in messages_in(f"from bot.views.messages import line as say\n{call}")
