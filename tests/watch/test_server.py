"""The server: who may have the page, and what happens when things go wrong."""

import asyncio
import signal
import socket
import sys
from contextlib import AsyncExitStack

import aiohttp
import pytest

from chase.watch.audience import watching
from chase.web import addresses
from tests.watch.table import act, gm_of, serving, until, viewing


async def test_nothing_is_served_without_the_token():
    async with serving() as server, aiohttp.ClientSession() as session:
        root, token = server.address.rstrip("/").rsplit("/", 1)
        assert root.startswith("http://127.0.0.1:") and len(token) >= 22
        wrong = ["", "page.js", "socket", f"{token[:-1]}/", f"{token}x/socket", "é/", f"?{token}"]
        for path in (*wrong, f"{token}/server.py", f"{token}/..%2Fserver.py", f"{token}/page/"):
            async with session.get(f"{root}/{path}") as reply:
                assert (reply.status, "Ask the GM" in await reply.text()) == (404, True), path
        for address, origin in ((f"{root}/", None), (server.address, "http://127.0.0.1:1")):
            with pytest.raises(aiohttp.WSServerHandshakeError):
                await session.ws_connect(f"{address}socket", origin=origin)
        async with session.post(server.address) as reply:
            assert reply.status == 404
        async with session.get(f"{root}/{token}") as reply:
            assert "<canvas" in await reply.text()
            assert "default-src 'self'" in reply.headers["Content-Security-Policy"]
    async with serving() as again:
        assert token not in again.address


def test_it_listens_on_the_network_only_when_asked():
    for lan, host in ((False, "127.0.0.1"), (True, "0.0.0.0")):
        with addresses.listen(0, lan=lan) as listening:
            assert listening.getsockname()[0] == host


async def test_it_waits_for_a_chase_and_moves_on_to_the_next():
    async with serving() as server, viewing(server.address) as viewer:
        await viewer.sees("Waiting for the GM")
        act(gm_of("joe"))
        await viewer.sees("Joe and the creature")
        act(gm_of("hospital"))
        await viewer.sees("Brendan")


async def test_a_named_save_is_kept_to_and_an_action_is_animated():
    gm = act(gm_of("joe"), 2)
    async with serving(gm.saver.path) as server, viewing(server.address) as viewer:
        await until(lambda: "frame" in viewer.page)
        act(gm_of("hospital"))
        while act(gm).game.now.runner != 0:
            pass
        await until(lambda: sum('"frame"' in sent for sent in viewer.sent) > 2)
        assert "Brendan" not in "".join(viewer.sent)
        assert (watching(gm.saver.path), watching(None)) == (1, 0)


async def test_the_seventeenth_viewer_is_told_to_wait():
    async with serving() as server, AsyncExitStack() as others:
        first, *_ = [await others.enter_async_context(viewing(server.address)) for _ in range(16)]
        await until(lambda: watching(None) == 16)
        async with viewing(server.address) as extra:
            await extra.sees("16 people are watching")
            assert "words" not in extra.page
        await first.socket.close()
        await until(lambda: watching(None) == 15)
        async with viewing(server.address) as extra:
            await extra.sees("Waiting for the GM")
    assert server.troubles == ["Someone is waiting to watch: 16 is the most."]
    assert watching(None) == 0


async def test_a_viewer_that_stalls_is_let_go_and_holds_up_no_one(monkeypatch):
    gm = act(gm_of("joe"))
    async with serving() as server, viewing(server.address) as lively:
        await lively.sees("Joe")
        await lively.socket.send_str("99999x1; undo")
        async with viewing(server.address, answers=False) as stalled:
            await stalled.sees("Joe")
            await lively.sees(act(gm, 3).log.clock(4))
            assert len(stalled.sent) == 1
        await lively.socket.close()
        monkeypatch.setattr("chase.web.viewer.STALL_SECONDS", 0.05)
        async with viewing(server.address, answers=False) as stalled:
            await stalled.sees("stopped keeping up")
    assert "stopped answering" in server.troubles[0]


async def test_a_damaged_save_is_reported_and_followed_again_once_mended():
    gm = act(gm_of("joe"))
    path, sound = gm.saver.path, gm.saver.path.read_bytes()
    async with serving() as server, viewing(server.address) as viewer:
        await viewer.sees("Joe")
        path.write_bytes(sound + b'{"keep": "what"}\n')
        await viewer.sees("The save cannot be read")
        assert "Joe" in viewer.text and path.name not in "".join(viewer.sent)
        assert any(f"{path.name}: line 4: this save is damaged" in it for it in server.troubles)
        path.write_bytes(sound)
        await viewer.sees(act(gm, 3).log.clock(4))
        assert viewer.page["words"]["notice"] == ""


def test_a_port_in_use_and_a_bad_save_are_refused(chase, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = chase("watch", "--web", "--port", port := taken.getsockname()[1])
    assert result.exit_code == 1
    assert f"Port {port} cannot be used: another program is using it" in result.output
    (tmp_path / "bad.chase").write_text("nonsense\n")
    for args, words in (
        (["bad.chase"], "bad.chase: line 1: this save is damaged"),
        (["joe"], '"joe" is not a save'),
        ([], "This needs a terminal"),
    ):
        result = chase("watch", *args)
        assert (result.exit_code, words in result.output) == (2, True)


@pytest.mark.skipif(sys.platform == "win32", reason="It sends Ctrl+C as a signal.")
async def test_the_command_prints_a_code_and_an_address_and_stops_on_ctrl_c():
    # A test run in the background would pass on an ignored Ctrl+C.
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "chase", "watch", "--web"),
        stdout=asyncio.subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    try:
        printed = (await process.stdout.readuntil(b"stops it.")).decode()
        [address] = [word for word in printed.split() if word.startswith("http:")]
        assert printed.count("██ █▄▄▄█ █") >= 2
        async with viewing(address) as viewer:
            await viewer.sees("Waiting for the GM")
            process.send_signal(signal.SIGINT)
            await viewer.sees("stopped sharing")
        assert await process.wait() == 0
    finally:
        if process.returncode is None:
            process.kill()
