"""`deploy/nginx.conf` for real: HTTPS in front of two processes on one PostgreSQL database."""

import re
import shutil
import subprocess
from contextlib import contextmanager

import segno
from playwright.sync_api import expect

from companion.settings import ROOT
from tests.support import table
from tests.support.browser import CERTIFICATE, HOST, Phones
from tests.support.card_reader import BUDGET, OPEN, READ, addresses
from tests.support.processes import Server, free_port


@contextmanager
def nginx(folder, port, servers):
    CERTIFICATE.private_key_and_cert_chain_pem.write_to_path(folder / "site.pem")
    site = re.sub(r"/etc/letsencrypt/\S+pem", f"{folder}/site.pem", (ROOT / "deploy" / "nginx.conf").read_text())
    for theirs, ours in {
        "cards.example.org": HOST,
        "listen 443": f"listen 127.0.0.1:{port}",
        "listen 80;": f"listen 127.0.0.1:{free_port()};",
        ":8041;": f":{servers[0].port};",
        ":8042;": f":{servers[1].port};",
    }.items():
        assert theirs in site
        site = site.replace(theirs, ours)
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    paths = "".join(f"{kind}_temp_path {folder}/{kind};" for kind in kinds)
    whole = f"master_process off; pid nginx.pid; events {{}} http {{ access_log access.log; {paths} {site} }}"
    (folder / "nginx.conf").write_text(whole)
    command = [shutil.which("nginx") or "/usr/sbin/nginx", "-p", folder, "-c", "nginx.conf", "-e", "error.log"]
    subprocess.run(command, check=True)
    try:
        yield
    finally:
        subprocess.run([*command, "-s", "stop"], check=True)


def test_a_game_over_https_has_public_links_secure_cookies_and_no_key_in_any_log(postgres, browser, tmp_path):
    port = free_port()
    address = f"https://{HOST}:{port}"
    settings = {"database_url": postgres.new_database(), "proxies": 1, "public_url": address}
    first, second = (Server(tmp_path / "data", **settings) for _ in range(2))
    with first, second, nginx(tmp_path, port, [first, second]), Phones(browser, address) as phones:
        page, guest = phones.open(), phones.open()
        table.new_game(page, "scopa", "Anna", "Bruno")
        table.from_menu(page, "Add other phones")
        link = page.locator("[data-address]").inner_text()
        assert link.startswith(f"{address}/open#")
        assert page.locator(".qr path").last.get_attribute("d") in segno.make(link, error="m").svg_inline(border=3)
        guest.goto(link)
        table.scopa_winners(guest, "Anna", "Anna", "Anna", "Bruno")
        table.save(guest, 3, 1)

        first.process.kill()
        page.get_by_role("link", name="Back to the game").tap()
        table.scopa_winners(page, "Bruno", "Bruno", "Anna", "Bruno")
        page.tap("#save")
        expect(guest.locator(".ledger a")).to_have_count(2)

        cookies = {each["name"]: each for each in page.context.cookies()}
        assert {"companion_keys", "companion_session"} <= cookies.keys()
        assert all(each["secure"] for each in cookies.values())
        assert "max-age" in page.goto("/health").headers["strict-transport-security"]
    logs = first.output + second.output + "".join(log.read_text() for log in tmp_path.glob("*.log"))
    assert "POST /open" in logs
    assert link.partition("#")[2] not in logs
    assert cookies["companion_keys"]["value"] not in logs


def test_the_card_reader_loads_from_two_processes_within_its_budget(app, postgres, browser, tmp_path):
    port = free_port()
    settings = {"database_url": postgres.new_database(), "proxies": 1}
    first, second = (Server(tmp_path / "served", **settings) for _ in range(2))
    with first, second, nginx(tmp_path, port, [first, second]), Phones(browser, f"https://{HOST}:{port}") as phones:
        page = phones.open()
        page.goto("/")
        page.evaluate(OPEN, addresses(app))
        assert page.evaluate(READ) == 64
    sent = re.findall(r'"GET /parts/reader/.*?" 200 (\d+)', (tmp_path / "access.log").read_text())
    assert 0 < sum(map(int, sent)) <= BUDGET
