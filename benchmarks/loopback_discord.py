"""Just enough of Discord's gateway and API, on loopback, for `deckwise run` in its own process.

SimCord's members act one at a time inside the bot's process. This is for what that cannot show:
bursts, signals and memory.
"""

import asyncio
import itertools
import json
import os
import sys
import time
from collections import defaultdict
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from pathlib import Path

from aiohttp import web

TOKEN = "MTAw.loopback.not-a-real-token"
APP = "100"
_BOT = {"id": APP, "username": "Deckwise", "discriminator": "0", "avatar": None, "bot": True}
_EVERYTHING = str(2**41 - 1)
_OPTION_TYPES = {str: 3, int: 4, bool: 5, float: 10}


@dataclass
class Exchange:
    """One interaction, and each message that the bot sent for it, with the time that it came."""

    command: str = ""
    sent: float = 0
    acknowledged: float | None = None
    messages: list = field(default_factory=list)
    changed: asyncio.Event = field(default_factory=asyncio.Event)

    @property
    def answer(self):
        """The first message that was more than a place in the queue, after its time."""
        real = (m for m in self.messages if "Waiting for a turn" not in (m[1].get("content") or ""))
        return next(real, None)

    async def answered(self):
        while not self.answer:
            await self.changed.wait()
            self.changed.clear()
        return self.answer[1]

    async def edited(self):
        """Wait for a second message, such as the same answer with its chart."""
        while self.messages[-1] is self.answer:
            await self.changed.wait()
            self.changed.clear()


class LoopbackDiscord:
    def __init__(self, servers=1, latency=0.0):
        self.servers = [10_000 + 10 * n for n in range(servers)]  # each one's channel is id + 1
        self.latency = latency
        self.exchanges = defaultdict(Exchange)
        self.commands = []
        self.posts = []
        self.url = ""
        self._ids = itertools.count(10**17)
        self._sequence = itertools.count(1)
        self._socket = None
        self._bots = []

    @asynccontextmanager
    async def serving(self):
        app = web.Application(client_max_size=2**25)
        app.router.add_get("/gateway/", self._gateway)
        app.router.add_route("*", "/api/{path:.*}", self._api)
        runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
        await runner.setup()
        await web.TCPSite(runner, "127.0.0.1", 0, backlog=4096).start()
        self.url = f"http://127.0.0.1:{runner.addresses[0][1]}"
        try:
            yield self
        finally:
            for process in self._bots:
                if process.returncode is None:
                    process.kill()
                    await process.wait()
            await runner.cleanup()

    async def start_bot(self, home, token=TOKEN, wait=True, **environ):
        """Start `deckwise run` against this. Its log goes to bot.log in `home`."""
        log = Path(home) / "bot.log"
        settings = {"DISCORD_TOKEN": token, "DECKWISE_HOME": str(home), "DECKWISE_OFFLINE": "1"}
        settings["DECKWISE_EMBEDDING_MODEL"] = os.environ.get("DECKWISE_EMBEDDING_MODEL", "off")
        with log.open("w") as output:
            process = await asyncio.create_subprocess_exec(
                *(sys.executable, "-m", "benchmarks.loopback_bot", self.url),
                cwd=Path(__file__).parents[1],
                env=os.environ | settings | environ,
                stderr=output,
                start_new_session=True,
            )
        self._bots.append(process)
        async with asyncio.timeout(90):
            while wait and "Connected as" not in log.read_text():
                assert process.returncode is None, log.read_text()
                await asyncio.sleep(0.05)
        return process

    async def slash(self, server, user, command, /, **options):
        name, *groups = command.split()
        given = [
            {"name": k, "type": _OPTION_TYPES[type(v)], "value": v} for k, v in options.items()
        ]
        for depth, group in enumerate(reversed(groups)):
            given = [{"name": group, "type": 1 + depth, "options": given}]
        return await self._interact(
            2, server, user, {"id": "1", "name": name, "type": 1, "options": given}
        )

    async def press(self, server, user, custom_id, values=None):
        """Press a lasting button, or with `values` choose from a lasting menu."""
        item = {"type": 2, "style": 2, "label": "x", "custom_id": custom_id}
        data = {"custom_id": custom_id, "component_type": 2}
        if values is not None:
            options = [{"label": value, "value": value} for value in values]
            item = {"type": 3, "custom_id": custom_id, "options": options}
            data |= {"component_type": 3, "values": values}
        message = self._message(server + 1) | {"components": [{"type": 1, "components": [item]}]}
        return await self._interact(3, server, user, data, message=message)

    async def _interact(self, kind, server, user, data, **more):
        number = str(next(self._ids))
        person = {"id": str(user), "username": f"u{user}", "discriminator": "0", "avatar": None}
        payload = {
            "id": number,
            "token": number,
            "application_id": APP,
            "type": kind,
            "version": 1,
            "data": data,
            "guild_id": str(server),
            "channel": _channel(server),
            "member": _member(person) | {"permissions": _EVERYTHING},
            "app_permissions": _EVERYTHING,
            "authorizing_integration_owners": (
                {"0": str(server)} if server in self.servers else {"1": str(user)}
            ),
            "attachment_size_limit": 10 * 2**20,
            "locale": "en-US",
        }
        exchange = self.exchanges[number]
        exchange.sent = time.perf_counter()
        await self._dispatch("INTERACTION_CREATE", payload | more)
        return exchange

    async def _dispatch(self, event, data):
        await self._socket.send_json({"op": 0, "t": event, "s": next(self._sequence), "d": data})

    async def _gateway(self, request):
        self._socket = socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 41_250}})
        async for frame in socket:
            operation = json.loads(frame.data)["op"]
            if operation == 1:
                await socket.send_json({"op": 11})
            elif operation == 2:
                await self._greet()
        return socket

    async def _greet(self):
        ready = {
            "user": _BOT,
            "guilds": [{"id": str(server), "unavailable": True} for server in self.servers],
            "session_id": "1",
            "resume_gateway_url": self._gateway_url,
            "shard": [0, 1],
            "application": {"id": APP, "flags": 0},
        }
        await self._dispatch("READY", ready)
        for server in self.servers:
            everyone = {"id": str(server), "name": "@everyone", "permissions": _EVERYTHING}
            guild = {"id": str(server), "name": "A server", "roles": [everyone], "member_count": 9}
            guild |= {"channels": [_channel(server)], "members": [_member(_BOT)]}
            await self._dispatch("GUILD_CREATE", guild)

    @property
    def _gateway_url(self):
        return self.url.replace("http", "ws") + "/gateway/"

    async def _api(self, request):
        path = request.match_info["path"].split("/")
        body = await _body(request)
        if path[0] in ("interactions", "webhooks"):
            self._record(path, body)
        elif request.headers.get("Authorization") != f"Bot {TOKEN}":
            return _json({"message": "401: Unauthorized", "code": 0}, 401)
        await asyncio.sleep(self.latency)
        match path:
            case ["users", "@me"]:
                return _json(_BOT)
            case ["oauth2", *_]:
                about = {"name": "Deckwise", "description": "", "icon": None, "verify_key": ""}
                flags = {"bot_public": True, "bot_require_code_grant": False}
                return _json({"id": APP, "owner": _BOT} | about | flags)
            case ["gateway", "bot"]:
                limit = {"total": 1000, "remaining": 999, "reset_after": 0, "max_concurrency": 1}
                return _json({"url": self._gateway_url, "shards": 1, "session_start_limit": limit})
            case ["applications", _, "commands"]:
                if request.method == "PUT":
                    known = {"id": "1", "application_id": APP, "description": ""}
                    self.commands = [known | command for command in body]
                return _json(self.commands)
            case ["interactions", number, *_]:
                return _json({"interaction": {"id": number, "type": 2}})
            case ["channels", *_]:
                self.posts.append(body)
        return _json(self._message(self.servers[0] + 1))

    def _record(self, path, body):
        exchange, now = self.exchanges[path[2]], time.perf_counter()
        if path[0] == "interactions":
            exchange.acknowledged = now
            body = body.get("data") if body["type"] in (4, 7, 9) else None
        if body:
            exchange.messages.append((now, body))
            exchange.changed.set()

    def _message(self, channel):
        empty = {key: [] for key in ("attachments", "embeds", "mentions", "mention_roles")}
        flags = dict.fromkeys(("tts", "mention_everyone", "pinned"), False)
        where = {"id": str(next(self._ids)), "channel_id": str(channel), "author": _BOT}
        return where | empty | flags | {"content": "", "type": 0, "edited_timestamp": None}


def _channel(server):
    return {"id": str(server + 1), "type": 0, "name": "cards", "position": 0}


def _member(user):
    return {"user": user, "roles": [], "flags": 0, "joined_at": "2026-01-01T00:00:00+00:00"}


def _json(value, status=200):
    # discord.py wants this content type exactly, with no charset.
    return web.Response(
        body=json.dumps(value).encode(), status=status, content_type="application/json"
    )


async def _body(request):
    if request.content_type == "multipart/form-data":
        return json.loads((await request.post())["payload_json"])
    return await request.json() if request.can_read_body else None
