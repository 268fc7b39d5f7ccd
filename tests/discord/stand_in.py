"""A stand-in for Discord on this machine, which holds messages to Discord's own rules."""

import json
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from queue import Queue
from threading import Thread

TOKEN = "s3cret-Token_" + "x" * 55
NUMBER = "123456789012345678"
URL = f"https://discord.com/api/webhooks/{NUMBER}/{TOKEN}"  # only ever parsed: requests go to the stand-in


class StandIn(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.origin = f"http://127.0.0.1:{self.server_port}"
        self.requests = []  # the path and body of each, whatever was answered
        self.arrived = Queue()  # the content of those that were accepted
        self.answers = []  # a status, a body and perhaps headers; or None, to hang up. Then it accepts
        self.meanwhile = None  # called before each answer
        Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def __exit__(self, *error):
        self.shutdown()
        super().__exit__(*error)

    def read(self):
        """The lines that have arrived since the last time of asking."""
        return [line for _message in range(self.arrived.qsize()) for line in self.arrived.get().split("\n")]


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append((self.path, body))
        if self.server.meanwhile:
            self.server.meanwhile()
        if self.server.answers:
            answer = self.server.answers.pop(0)
        elif not 0 < len(body["content"].encode("utf-16-le")) <= 2 * 2000:
            answer = 400, {"code": 50035}
        else:
            answer = 200, {"id": "1"}
            self.server.arrived.put(body["content"])
        if answer:
            self.answer(*answer)

    def answer(self, status, body, headers=()):
        self.send_response(status)
        for header in headers:
            self.send_header(*header)
        self.end_headers()
        self.wfile.write(body if isinstance(body, bytes) else json.dumps(body).encode())

    def log_message(self, *arguments):
        pass
