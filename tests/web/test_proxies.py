"""The recipes in deploy/, on the real Caddy and nginx: TLS, a sub-path and an idle cut."""

import asyncio
import re
import socket
import ssl
import subprocess
from urllib.parse import urljoin

import httpx
import pytest

from tests.support.processes import Parlour, Process, free_port, program
from tests.support.shared import ROOT
from tests.support.wire import play_out

DEPLOY = ROOT / "deploy"


class Proxy(Process):
    @property
    def url(self):
        return f"https://127.0.0.1:{self.port}/club/games"

    def is_ready(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0


def replaced(text, *pairs):
    for old, new in pairs:
        assert old in text
        text = text.replace(old, new)
    return text


def nginx(folder, node, port):
    site = replaced(
        (DEPLOY / "nginx.conf").read_text(),
        ("127.0.0.1:5000", f"127.0.0.1:{node.port}"),
        ("listen 443", f"listen 127.0.0.1:{port}"),
        ("/etc/ssl/parlour", str(folder)),
    )
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    scratch = "".join(f"{kind}_temp_path {folder}/{kind};" for kind in kinds)
    main = f"daemon off; master_process off; pid {folder}/pid; events {{}}"
    (folder / "conf").write_text(f"{main} http {{ access_log off; {scratch}\n{site} }}")
    return Proxy([program("nginx"), "-e", "stderr", "-c", folder / "conf"], port)


def caddy(folder, node, port):
    # A public name would get its certificate by itself.
    own_certificate = f"\tbind 127.0.0.1\n\ttls {folder}/certificate.pem {folder}/key.pem\n\tredir"
    site = replaced(
        (DEPLOY / "subpath.Caddyfile").read_text(),
        ("\tredir", own_certificate),
        ("admin off", "admin off\n\tauto_https off\n\tdefault_sni 127.0.0.1"),
    )
    (folder / "Caddyfile").write_text(site)
    env = {"PARLOUR_SITE": f"https://127.0.0.1:{port}", "PARLOUR_NODES": f"127.0.0.1:{node.port}"}
    env |= {"XDG_DATA_HOME": str(folder), "XDG_CONFIG_HOME": str(folder)}
    return Proxy([program("caddy"), "run", "--config", folder / "Caddyfile"], port, env)


@pytest.fixture
def behind(request, tmp_path):
    """A proxy with a server behind it, and the TLS context that trusts it."""
    files = ["-keyout", tmp_path / "key.pem", "-out", tmp_path / "certificate.pem"]
    subject = ["-subj", "/CN=parlour", "-addext", "subjectAltName=IP:127.0.0.1"]
    key = ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:prime256v1", "-nodes"]
    subprocess.run([program("openssl"), "req", "-x509", *key, *subject, *files], check=True)
    with (
        Parlour("--data", tmp_path / "data", "--trust-proxy", "127.0.0.1", limits=True) as node,
        request.param(tmp_path, node, free_port()) as proxy,
    ):
        yield proxy, ssl.create_default_context(cafile=tmp_path / "certificate.pem")


@pytest.mark.parametrize("behind", [nginx, caddy], indirect=True)
async def test_the_page_the_api_and_the_socket_work_under_a_sub_path(behind, connect):
    proxy, trust = behind
    origin = f"https://127.0.0.1:{proxy.port}"
    cookies = {"Cookie": "other=" + "a" * 9000}
    ada = await connect(proxy, ssl=trust, origin=origin, additional_headers=cookies)
    room = await ada.create(local=True)
    await play_out(room, [ada, ada])
    with httpx.Client(verify=trust, trust_env=False, timeout=60, follow_redirects=True) as browser:
        assert browser.get(proxy.url).url == f"{proxy.url}/"
        link = f"{proxy.url}/r/{room}"
        html = browser.get(link).text
        assert f'"og:image" content="{proxy.url}/previews/kalah.jpg"' in html
        cookie = f"{proxy.url}/api/cookie"
        browser.post(cookie, json={"token": ada.token}, headers={"Origin": origin})
        assert (
            browser.post(cookie, json={}, headers={"Origin": origin}).json()["token"] == ada.token
        )
        (kept,) = browser.cookies.jar
        assert (kept.path, kept.secure) == ("/club/games/api", True)
        root = urljoin(link, re.search(r'<base href="(.*?)"', html)[1])
        script = browser.get(urljoin(root, re.search(r'<script.* src="(.*?)"', html)[1]))
        assert "immutable" in script.headers["Cache-Control"]
        record = browser.get(f"{root}api/rooms/{room}/record").content
        large = record.ljust(8 * 2**20)
        answer = browser.post(f"{root}api/records", content=large, headers={"Origin": origin})
        assert len(answer.json()["records"]) == 1


@pytest.mark.deep
@pytest.mark.parametrize("behind", [nginx], indirect=True)
async def test_a_quiet_socket_outlasts_a_proxy_that_cuts_after_a_minute(behind, connect):
    proxy, trust = behind
    ada = await connect(proxy, ssl=trust, ping_interval=None)
    await asyncio.sleep(70)
    await ada.do("ping")
