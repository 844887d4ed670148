"""An adapter is given only the kinds of span that it knows."""

from dataclasses import replace

from bot.chat import ChatAdapter, Line, Link, Time, View

_EXTRA = frozenset((Time, Link))


def with_known_spans(view: View, adapter: ChatAdapter) -> View:
    known = adapter.extra_spans
    if known >= _EXTRA:
        return view

    def plain(lines: tuple[Line, ...]) -> tuple[Line, ...]:
        return tuple(
            tuple(span.text if isinstance(span, Time | Link) and type(span) not in known else span for span in line)
            for line in lines
        )

    return replace(view, lines=plain(view.lines), small_print=plain(view.small_print))
