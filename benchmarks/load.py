"""The whole bot under load: `deckwise run` in its own process, and a Discord on loopback.

Run it as `python -m benchmarks.load`, on the catalog in DECKWISE_HOME. Linux only, for PSS.
The stand-in for Discord shares the machine's cores with the bot, so the figures err on the slow
side; it does no TLS, so they err on the fast side too.
"""

import argparse
import asyncio
import itertools
import random
import resource
import statistics
import tempfile
import time
from collections import Counter, defaultdict
from pathlib import Path

import psutil

from benchmarks.loopback_discord import LoopbackDiscord
from bot.config import Settings

SERVERS = 200
LATENCY = 0.05  # of each call to Discord
MIX = {
    "odds": 45,
    "cost": 14,
    "deck show": 10,
    "combo": 9,
    "deck save": 7,
    "mana": 5,
    "deck list": 4,
    "cube pack": 4,
    "cube build": 2,
}
# For turning commands a second into servers.
COMMANDS_A_DAY, PEAK_TO_MEAN = 50, 10


class Crowd:
    def __init__(self, discord, catalog, lists):
        self.discord = discord
        self.rng = random.Random(1)
        self.users = itertools.count(10**6)
        texts = (path.read_text("utf-8-sig") for path in sorted((lists / "arena").glob("*.txt")))
        self.decks = [text for text in texts if len(text) < 3000]
        self.names = [
            card.name for code in ("dom", "war", "m20") for card, _ in catalog.set_cards(code)
        ]

    def options(self, command):
        rng = self.rng
        # One more card makes each list new, so that no answer comes from a cache.
        deck = f"1 {rng.choice(self.names)}\n{rng.choice(self.decks)}"
        starters = f"{rng.randint(8, 14)} starter, {rng.randint(4, 9)} extender, 3 brick"
        return {
            "odds": {
                "question": f"{rng.choice((40, 60))} {rng.randint(1, 20)} {rng.randint(5, 9)}"
            },
            "cost": {"list": deck},
            "deck show": {"name": "Main"},
            "combo": {"want": "starter and extender and no brick", "groups": starters},
            "deck save": {"name": f"Deck {rng.randrange(5)}", "list": deck},
            "mana": {"deck": "Main"},
            "deck list": {},
            "cube pack": {"name": "Main"},
            "cube build": {"picks": "; ".join(rng.sample(self.names, 30))},
        }[command]

    async def send(self, command=None, server=None, **options):
        command = command or self.rng.choices(list(MIX), MIX.values())[0]
        server = server or self.rng.choice(self.discord.servers)
        options = self.options(command) | options if command in MIX else options
        exchange = await self.discord.slash(server, next(self.users), command, **options)
        exchange.command = command
        return exchange

    async def ask(self, *args, **options):
        exchange = await self.send(*args, **options)
        await exchange.answered()
        return exchange

    async def furnish(self):
        """Give each server a deck and a cube."""
        for batch in range(0, SERVERS, 4):
            servers = self.discord.servers[batch : batch + 4]
            await asyncio.gather(*(self.ask("deck save", s, name="Main") for s in servers))
            await asyncio.gather(
                *(self.ask("cube build", s, name="Main", size=90) for s in servers)
            )


def outcome(exchange):
    message = exchange.answer[1]
    if message.get("embeds"):
        return "answered"
    return "busy" if "busy" in message["content"] else f"FAILED ({message['content'][:60]})"


def percentile(values, share):
    return sorted(values)[min(len(values) - 1, int(len(values) * share))]


def lag_between(path, start, end):
    rows = (line.split() for line in path.read_text().splitlines())
    lags = [float(row[1]) * 1000 for row in rows if len(row) == 2 and start <= float(row[0]) <= end]
    return f"loop lag p99 {percentile(lags, 0.99):.0f} ms, worst {max(lags):.0f} ms"


def memory(process):
    """Each process's PSS in MB, the gateway's first."""
    return [p.memory_full_info().pss / 1e6 for p in (process, *process.children(recursive=True))]


def cpu_seconds(process):
    """The gateway's, and all its children's, whether running or ended."""
    own = process.cpu_times()
    running = sum(sum(child.cpu_times()[:2]) for child in process.children())
    return own.user + own.system, running + own.children_user + own.children_system


async def quiet(process):
    """Wait until the charts that follow answers are done too."""
    while True:
        before = sum(cpu_seconds(process))
        await asyncio.sleep(0.5)
        if sum(cpu_seconds(process)) - before < 0.08:
            return


async def burst(crowd, count, lag_file, process):
    start = time.perf_counter()
    exchanges = []
    for _ in range(count):
        exchanges.append(await crowd.send())
        await asyncio.sleep(0)  # lets the stand-in take answers while it sends
    sent = time.perf_counter() - start
    await asyncio.gather(*(exchange.answered() for exchange in exchanges))
    end = time.perf_counter()
    waits = [exchange.acknowledged - exchange.sent for exchange in exchanges]
    outcomes = ", ".join(f"{n} {kind}" for kind, n in Counter(map(outcome, exchanges)).items())
    print(f"Burst of {count:,}, sent in {sent:.2f} s: {outcomes}, all within {end - start:.1f} s")
    print(f"  acknowledged: median {statistics.median(waits):.2f} s, slowest {max(waits):.2f} s")
    print(
        f"  until all are acknowledged: {lag_between(lag_file, start, start + sent + max(waits))}"
    )
    print(f"  until the last answer: {lag_between(lag_file, start, end)}")
    print(f"  memory {sum(memory(process)):.0f} MB")
    await quiet(process)


async def odds_beside_cubes(crowd, process):
    async def time_odds():
        waits = []
        for _ in range(100):
            exchange = await crowd.ask("odds")
            waits.append((exchange.answer[0] - exchange.sent) * 1000)
            await asyncio.sleep(0.03)
        return f"median {statistics.median(waits):.1f} ms, slowest {max(waits):.1f} ms"

    async def keep_building():
        while True:
            await crowd.ask("cube build", size=720)

    print(f"/odds numbers, with no cube building: {await time_odds()}")
    builders = [asyncio.create_task(keep_building()) for _ in range(6)]
    await asyncio.sleep(1)
    print(f"/odds numbers, with every worker building: {await time_odds()}")
    for builder in builders:
        builder.cancel()
    await quiet(process)


async def sustained(crowd, count, process):
    """Four users, each asking again once answered: few enough that no chart is dropped."""
    done, readings, peak = [], [], 0

    async def user():
        while len(done) < count:
            done.append(await crowd.ask())
            if done[-1].command in ("odds", "deck show"):
                await done[-1].edited()

    start, cpu_before = time.perf_counter(), cpu_seconds(process)
    users = asyncio.gather(*(user() for _ in range(4)))
    while not users.done():
        await asyncio.wait([users], timeout=2)
        now = memory(process)
        peak = max(peak, sum(now))
        readings.append((len(done), sum(now)))
    await users
    rate = len(done) / (time.perf_counter() - start)
    used = [after - before for before, after in zip(cpu_before, cpu_seconds(process), strict=True)]
    outcomes = ", ".join(f"{n} {kind}" for kind, n in Counter(map(outcome, done)).items())
    print(f"Sustained: {rate:.1f} commands a second ({outcomes})")
    fifths = [[mb for n, mb in readings if min(n * 5 // count, 4) == fifth] for fifth in range(5)]
    medians = ", ".join(f"{statistics.median(fifth):.0f}" for fifth in fifths if fifth)
    print(f"  memory by fifths of the run: {medians} MB; peak {peak:.0f} MB")
    print(f"  by process: {', '.join(f'{mb:.0f}' for mb in now if mb)} MB")
    each = [seconds * 1000 / len(done) for seconds in used]
    print(f"  processor time a command: gateway {each[0]:.1f} ms, workers {each[1]:.1f} ms")
    servers = rate * 86_400 / COMMANDS_A_DAY / PEAK_TO_MEAN
    print(
        f"  about {round(servers, -2):,.0f} servers, at {COMMANDS_A_DAY} commands a day each "
        f"and a peak of {PEAK_TO_MEAN} times the mean"
    )
    waits = defaultdict(list)
    for exchange in done:
        waits[exchange.command].append((exchange.answer[0] - exchange.sent) * 1000)
    print(
        "  median wait:",
        ", ".join(f"{c} {statistics.median(waits[c]):.0f} ms" for c in MIX if waits[c]),
    )


async def main(lists, commands):
    catalogs = Settings.from_env().catalogs
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 65_536), most_files))
    with tempfile.TemporaryDirectory() as folder:
        home, lag_file = Path(folder), Path(folder, "lag")
        (home / "catalog").symlink_to(catalogs.folder)
        limit = asyncio.timeout(600 + commands / 4)
        async with LoopbackDiscord(SERVERS, LATENCY).serving() as discord, limit:
            bot = await discord.start_bot(home, LAG_FILE=str(lag_file))
            process = psutil.Process(bot.pid)
            crowd = Crowd(discord, catalogs.magic, lists)
            await quiet(process)
            await crowd.furnish()
            print(f"{catalogs.magic.size:,} cards, {SERVERS} servers, {psutil.cpu_count()} cores")
            for count in (200, 2000):
                await burst(crowd, count, lag_file, process)
            await odds_beside_cubes(crowd, process)
            await sustained(crowd, commands, process)
            bot.terminate()
            print(f"Exit code {await bot.wait()}")
            print(
                *(line for line in (home / "bot.log").read_text().splitlines() if " ERROR " in line)
            )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lists", type=Path, default=Path("../shared/lists"))
    parser.add_argument("--commands", type=int, default=5000, help="for the sustained run")
    given = parser.parse_args()
    asyncio.run(main(given.lists, given.commands))
