"""Caddy with TLS on the loopback address. Run as a program, it stands in for cloudflared."""

import os
import socket
import subprocess
import sys
from pathlib import Path

# The site's block is the one in docs/hosting.md; the rest keeps Caddy on this machine.
CADDYFILE = """{{
    admin off
    auto_https off
}}
https://:{port} {{
    bind 127.0.0.1
    tls {folder}/cert.pem {folder}/key.pem
    reverse_proxy {target}
}}
"""

# What a quick tunnel writes, with the other addresses that must not be taken for its own.
OPENING = """INF Thank you for trying Cloudflare Tunnel. See the terms (https://terms.invalid/website-terms/).
INF Requesting new quick Tunnel on trycloudflare.com...
INF +------------------------------------------------------------+
INF |  Your quick Tunnel has been created! Visit it at:          |
INF |  https://localhost:{port}                                  |
INF +------------------------------------------------------------+
INF Registered tunnel connection connIndex=0 protocol=quic
"""


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def certify(folder):
    command = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 2 -subj /CN=localhost"
    command += " -addext subjectAltName=DNS:localhost -keyout key.pem -out cert.pem"
    subprocess.run(command.split(), cwd=folder, check=True, capture_output=True)
    return folder / "cert.pem"


def arguments(folder, port, target):
    (folder / "Caddyfile").write_text(CADDYFILE.format(folder=folder, port=port, target=target), encoding="utf-8")
    return ["run", "--config", str(folder / "Caddyfile"), "--adapter", "caddyfile"]


if __name__ == "__main__":
    caddy, home, port = sys.argv[1], Path.home(), free_port()
    assert sys.argv[2:5] == ["tunnel", "--no-autoupdate", "--url"]
    (home / "tunnel.pid").write_text(str(os.getpid()), encoding="ascii")
    print(OPENING.format(port=port), file=sys.stderr, flush=True)  # before anything answers there
    os.execv(caddy, [caddy, *arguments(home, port, sys.argv[5])])
