from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from django.db import connections

from rules.refusals import Refused


def at_once(*calls):
    """What each call returns, or the code that refused it. Each has a thread and a database connection of its own."""
    start = Barrier(len(calls))

    def run(call):
        try:
            connections["default"].ensure_connection()
            start.wait(60)
            return call()
        except Refused as refused:
            return refused.refusal.code
        finally:
            connections.close_all()

    with ThreadPoolExecutor(len(calls)) as threads:
        return list(threads.map(run, calls))
