"""Sends what a committed request has to show and say."""

from collections.abc import Awaitable, Callable
from functools import partial

from bot.chat import ChatAdapter, Press, Reply, RetryLater, Undeliverable
from bot.records import Board, Tournament, Wager
from bot.service.core.context import RequestContext
from bot.service.delivery.repaint import Painter, Pressed, pressed_message
from bot.service.delivery.retries import PATIENCE, send_with_retries
from bot.service.delivery.spans import with_known_spans
from bot.views import notices
from bot.views.language import translated
from bot.views.refusals import Cause, Refusal
from bot.views.render import render


class NeverPosted(Refusal):
    """A new game's message could not be posted, so the game is to be discarded."""


class Answer:
    def __init__(
        self,
        context: RequestContext,
        reply: Reply,
        adapter: ChatAdapter,
        painter: Painter,
        may_post: Callable[[], Awaitable[bool]],
    ) -> None:
        """`may_post` counts one more public post against the member's limit."""
        self._context = context
        self._reply = reply
        self._adapter = adapter
        self._painter = painter
        self._may_post = may_post

    async def send(self) -> None:
        context = self._context
        try:
            if context.board:
                await self._show(context.board)
            for view in context.told:
                await send_with_retries(partial(self._reply.tell, with_known_spans(view, self._adapter)))
            await self._announce()
        finally:
            others = [board for board in context.shown.values() if board is not context.board]
            await self._painter.paint(context.community, others)

    async def _announce(self) -> None:
        try:
            for view in self._context.announced:
                await send_with_retries(partial(self._reply.post, with_known_spans(view, self._adapter)))
        except (Undeliverable, RetryLater):
            if not self._context.shown:  # else the board has said what matters
                raise Refusal(Cause.CANNOT_SHOW, help=self._access_help()) from None

    def _access_help(self) -> str:
        return translated(self._adapter.access_help, self._context.language)

    async def _show(self, board: Board) -> None:
        context, painter = self._context, self._painter
        if board.is_private:
            context.tell(render(board))
            return
        if context.posts_board:
            await self._post_or_refuse(board)
            return
        match pressed_message(context, self._adapter):
            case Pressed.BOARD:
                await painter.update(context.community, board, self._reply.update)
            case Pressed.RETIRED_BOARD:
                await send_with_retries(partial(self._reply.update, notices.moved(board)))
                await painter.edit(context.community, board, PATIENCE)
            case Pressed.NO_BOARD:
                if not await painter.edit(context.community, board, PATIENCE) and await self._may_post_anew(board):
                    await self._post(board)  # if that fails too, the move stands, and the private answer tells it
                if not context.told:
                    context.tell(notices.done(board) if board.key in context.shown else notices.moved_on())

    async def _may_post_anew(self, board: Board) -> bool:
        """Not for a private press in a live game, since the post shows who made it."""
        is_private_press = isinstance(self._context.request.action, Press)
        return self._context.may_post and (board.is_over or not is_private_press) and await self._may_post()

    async def _post(self, board: Board) -> bool:
        # A tournament will post its matches by itself, so its lobby is the trial of that.
        post = partial(self._adapter.post, board.channel) if isinstance(board, Tournament) else self._reply.post
        try:
            await self._painter.post(self._context.community, board, post)
        except (Undeliverable, RetryLater):
            return False
        return True

    async def _post_or_refuse(self, board: Board) -> None:
        if await self._post(board):
            return
        help = self._access_help()
        if isinstance(board, Wager):  # the bet stands, and its buttons work in private too
            self._context.tell(render(board))
        elif board.key not in self._context.shown:
            raise Refusal(Cause.CANNOT_SHOW, help=help)
        else:
            raise NeverPosted(Cause.CANNOT_HOST if isinstance(board, Tournament) else Cause.CANNOT_POST, help=help)
