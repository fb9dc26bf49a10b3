"""`deckwise demo` as a visitor meets it, in headless Chromium."""

import asyncio
import os
import re
import shutil
import sys
from contextlib import asynccontextmanager
from pathlib import Path

import pytest

from tests.table import DECK, browser_page

pytestmark = pytest.mark.skipif(not shutil.which("chromium"), reason="needs chromium on PATH")


@asynccontextmanager
async def playground(home):
    environ = {"DECKWISE_HOME": str(home), "DECKWISE_OFFLINE": "1", "DISCORD_TOKEN": ""}
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "bot", "start"),
        cwd=Path(__file__).parents[2],
        env=os.environ | environ,
        stdout=asyncio.subprocess.PIPE,
    )
    try:
        async with asyncio.timeout(180):
            printed = (await process.stdout.readuntil(b"Ctrl-C")).decode()
        assert "starts the playground" in printed
        yield re.search(r"http://127\.0\.0\.1:\S+", printed)[0]
    finally:
        process.terminate()
    assert await process.wait() == 0


class Visitor:
    def __init__(self, page):
        self.page = page

    async def idle(self):
        await self.page.wait_for_selector('#preview-app[aria-busy="false"]')

    async def command(self, name, typed=""):
        await self.idle()
        await self.page.locator("#channel-composer-input").click()
        await self.page.keyboard.type(f"/{name}")
        await self.page.get_by_role("option").filter(has_text=f"/{name}").first.click()
        await self.page.keyboard.type(typed)
        await self.page.locator("#send-message").click()

    async def paste(self, text):
        form = self.page.get_by_role("dialog")
        await form.locator("textarea").fill(text)
        await form.get_by_role("button", name="Submit").click()

    async def press(self, label):
        await self.idle()
        await self.page.get_by_role("button", name=label, exact=True).last.click()

    async def sees(self, text):
        await self.page.locator("#channel-message-list").get_by_text(text).last.wait_for()


async def test_a_visitor_gets_odds_a_cost_and_a_cube_and_closes_the_vote(tmp_path):
    async with playground(tmp_path) as url, browser_page(url) as page:
        visitor = Visitor(page)
        await visitor.sees("74.2%")
        await visitor.command("odds", "40 13 5")
        await visitor.sees("87.7%")

        await visitor.command("cost")
        await visitor.paste(DECK)
        await visitor.sees(re.compile("sideboard", re.I))

        await visitor.command("cube build")
        await visitor.paste("Opt\nShock\nDuress")
        await visitor.sees("All 3 picks are in")

        await visitor.command("cube vote ballot")
        await visitor.press("All")
        await visitor.sees("Saved. You approve")
        await visitor.command("cube vote close")
        await visitor.press("Close")
        await visitor.sees("Result of Friday cube")
    assert not (tmp_path / "store.sqlite").exists()
