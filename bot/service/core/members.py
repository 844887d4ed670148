"""What the platform knows of the members in one request."""

from bot.chat import Member, Reply, Request


class Members:
    """Each question goes to the platform once, however often the request's handler is run."""

    def __init__(self, request: Request, reply: Reply, bot_id: str) -> None:
        self.bot_id = bot_id
        self._look_up, self._ask_if_admin = reply.member, reply.is_admin
        self._known = {request.member: Member(request.member, request.name)} if request.name else {}
        self._is_admin: bool | None = None

    async def get(self, member: str) -> Member:
        if member not in self._known:
            self._known[member] = await self._look_up(member)
        return self._known[member]

    async def asker_is_admin(self) -> bool:
        if self._is_admin is None:
            self._is_admin = await self._ask_if_admin()
        return self._is_admin
