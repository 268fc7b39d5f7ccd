"""A Yestersheet bot: when someone says "luck?", it rolls 2d6 for them.

Set TOKEN to an API token, then: python example_bot.py SERVER_URL CAMPAIGN_ID
"""

import json
import os
import sys
import time
from typing import Any
from urllib.request import Request, urlopen


def call(path: str, body: object = None, key: str = "") -> Any:
    server, campaign = sys.argv[1:]
    url = f"{server.rstrip('/')}/api/v1/campaigns/{campaign}/{path}"
    headers = {"Authorization": f"Bearer {os.environ['TOKEN']}", "Idempotency-Key": key}
    data = None if body is None else json.dumps(body).encode()
    with urlopen(Request(url, data, headers), timeout=30) as reply:
        return json.load(reply)


def main() -> None:
    seen = call("")["seq"]
    print('Listening. Say "luck?" at the table.', flush=True)
    while True:
        for event in call(f"events/?after={seen}")["results"]:
            seen = event["seq"]
            whisper = event.get("to_gm") or event.get("to")
            if event["type"] == "said" and event.get("text") == "luck?" and not whisper:
                # With a key, a request that is sent twice still rolls once.
                roll = {"dice": "2d6", "label": event["actor"]["name"]}
                done = call("actions/roll_dice/", roll, key=f"luck-{seen}")
                print("Rolled", done["result"]["total"], flush=True)
        time.sleep(1)


if __name__ == "__main__":
    main()
