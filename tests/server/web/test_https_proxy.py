"""The class server behind real nginx on loopback, with a certificate made here."""

import os
import re
import shutil
import socket
import subprocess
from contextlib import contextmanager

import pytest
from browser import Tab, chromium
from served_class import Server, mixed_course
from support import HALF_RIGHT, RIGHT, grader, tiny_course, wait_for, write

NGINX = shutil.which("nginx") or shutil.which("/usr/sbin/nginx")
pytestmark = pytest.mark.skipif(not (NGINX and shutil.which("openssl")), reason="it needs nginx and openssl")
SETTINGS = """
daemon off; master_process off; pid nginx.pid; events {}
http {
    access_log access.log;
    client_body_temp_path body; proxy_temp_path proxy;
    fastcgi_temp_path other; uwsgi_temp_path other; scgi_temp_path other;
    server {
        listen 127.0.0.1:%d ssl;
        ssl_certificate certificate.pem;
        ssl_certificate_key key.pem;
        client_max_body_size 25m;
        location / {
            proxy_pass %s;
            proxy_set_header X-Forwarded-For $remote_addr;
        }
    }
}
"""


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@contextmanager
def nginx(folder, port, behind):
    write(folder, {"nginx.conf": SETTINGS % (port, behind)})
    certify = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1 -subj /CN=127.0.0.1"
    certify += " -addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out certificate.pem"
    subprocess.run(certify.split(), cwd=folder, check=True, capture_output=True)
    with subprocess.Popen([NGINX, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as process:
        try:
            wait_for(lambda: (folder / "nginx.pid").exists() or process.poll() is not None)
            assert process.poll() is None
            yield
        finally:
            process.terminate()


def test_a_student_signs_in_and_hands_in_over_https(tmp_path):
    port, inner, proxy = free_port(), free_port(), tmp_path / "nginx"
    public, course = f"https://127.0.0.1:{port}", mixed_course(tmp_path / "course")
    with nginx(proxy, port, f"http://127.0.0.1:{inner}"), chromium() as browser:
        with Server(tmp_path, course, "--url", public, "--port", str(inner)) as server:
            server.url, token = public, server.token("ada")  # a Tab fails on any request that goes round the proxy
            tab = Tab(browser, server, f"{public}/exercises/sums/", ignore_https_errors=True)
            tab.page.clock.install()
            tab.page.goto(server.rows["ada"]["link"])
            tab.sees("Double and square a number.")
            [cookie] = tab.page.context.cookies()
            assert cookie["secure"] and cookie["httpOnly"]

            large = f"{HALF_RIGHT}\n# {os.urandom(100_000).hex()}\n".encode()
            tab.page.get_by_label("Your .py file").set_input_files({"name": "sums.py", "mimeType": "", "buffer": large})
            tab.press("button", "Hand in the file")
            tab.sees("Your work is handed in.")
            assert tab.page.url == f"{public}/attempts/sums/1"

            work = write(tiny_course(tmp_path / "work"), {"exercises/sums/sums.py": RIGHT})
            trust = {"SSL_CERT_FILE": str(proxy / "certificate.pem"), "no_proxy": "127.0.0.1"}
            sent = grader("submit", "sums", "--server", public, "--token", token, cwd=work, env=trust)
            assert re.search("5 ?/ ?5", sent.stdout), sent.stdout + sent.stderr

            tab.page.goto(f"{public}/sign-in")
            tab.page.get_by_label("Your token").fill(server.instructor)
            tab.press("button", "Sign in")
            tab.sees("1 of 9 handed in")
        tab.page.clock.fast_forward(5000)  # nginx now answers 502
        tab.sees("The server is not answering.")
    assert token not in (proxy / "access.log").read_text()
