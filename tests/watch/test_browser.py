"""The page in Chromium. Set CHASE_PICTURES to a folder to keep a picture of each size."""

import os
import shutil
from pathlib import Path

import pytest
from playwright.async_api import async_playwright, expect

from chase.controller import Reason
from tests.chases import scenario
from tests.watch.table import act, gm_of, serving

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
SIZES = {"phone": (390, 750), "phone-on-its-side": (844, 390), "tv": (1920, 1080)}
COLOURS = """() => {
  const scene = document.getElementById("scene");
  const pixels = scene.getContext("2d").getImageData(0, 0, scene.width, scene.height).data;
  return new Set(new Uint32Array(pixels.buffer)).size > 20;
}"""
MEASURES = """() => {
  const scene = document.getElementById("scene").getBoundingClientRect();
  const words = [...document.querySelectorAll("span")];
  const moves = [...document.querySelectorAll("td")].map((it) => it.getBoundingClientRect());
  const page = document.documentElement;
  return {
    fits: page.scrollWidth <= innerWidth && page.scrollHeight <= innerHeight,
    moves: moves.length && moves.every((it) => it.right <= innerWidth && it.bottom <= innerHeight),
    font: Math.min(...words.map((it) => parseFloat(getComputedStyle(it).fontSize))),
    share: (scene.width * scene.height) / (innerWidth * innerHeight),
  };
}"""

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="Chromium is not installed.")
expect.set_options(timeout=30_000)


@pytest.fixture
async def page():
    as_root = hasattr(os, "geteuid") and os.geteuid() == 0
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(
            executable_path=CHROMIUM, args=QUIET, chromium_sandbox=not as_root
        )
        yield await browser.new_page()
        await browser.close()


async def test_the_page_fits_a_phone_and_a_tv_and_needs_no_other_site(page):
    gm, asked, errors = act(gm_of("hospital"), 5), [], []
    page.on("request", lambda request: asked.append(request.url))
    page.on("console", lambda message: message.type == "error" and errors.append(message.text))
    page.on("pageerror", lambda error: errors.append(error))
    async with serving() as server:
        for name, (width, height) in SIZES.items():
            await page.set_viewport_size({"width": width, "height": height})
            await page.goto(server.address)
            await expect(page.locator("#heading")).to_have_text(gm.view_for(None).prompt.title)
            await expect(page.locator("#scene[width]")).to_be_visible()
            assert await page.evaluate(COLOURS)
            found = await page.evaluate(MEASURES)
            assert found["fits"] and found["moves"] and found["font"] >= 15, (name, found)
            assert found["share"] > (0.55 if name == "tv" else 0.35), (name, found)
            if folder := os.environ.get("CHASE_PICTURES"):
                await page.screenshot(path=Path(folder) / f"{name}.png")
        assert not errors
        assert all(url.startswith(server.address) for url in asked)


async def test_the_page_follows_play_and_joins_again_by_itself(page):
    name, sockets = "<img src=x onerror=alert(1)>", []

    def relay(socket):
        sockets.append((socket, socket.connect_to_server()))

    await page.route_web_socket("**/socket", relay)
    async with serving() as server:
        await page.goto(server.address)
        await expect(page.locator("#notice")).to_contain_text("Waiting for the GM")
        gm = act(gm_of(scenario([{"length": 200}], {"name": name})))
        await expect(page.locator("#story")).to_contain_text(name)
        assert not await page.locator("img").count()
        for end in sockets[0]:
            await end.close()
        with gm.changing(Reason.SKIP) as game:
            game.run_to_end()
        await expect(page.locator("#words")).to_contain_text("escapes.")
        await expect(page.locator("#notice")).to_be_hidden()
        assert len(sockets) > 1
    await expect(page.locator("#notice")).to_contain_text("The GM has stopped sharing")
