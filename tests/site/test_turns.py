"""Requests take turns, but none waits for a slow one."""

import threading
from concurrent.futures import ThreadPoolExecutor

from rollbook.turns import Turnstile

from .waiting import until


def test_people_go_in_order_of_arrival_and_before_pages_that_are_catching_up():
    turnstile, served = Turnstile(longest_turn=60), []

    def request(name, courtesy):
        with turnstile.turn(courtesy):
            served.append(name)

    with ThreadPoolExecutor(3) as pool, turnstile.turn():
        for waiting, (name, courtesy) in enumerate([("live page", 60), ("roll", 0), ("purchase", 0)], start=1):
            pool.submit(request, name, courtesy)
            until(lambda waiting=waiting: len(turnstile._queue) == waiting)
        assert served == []
    assert served == ["roll", "purchase", "live page"]


def test_slow_requests_run_side_by_side():
    turnstile, all_inside = Turnstile(), threading.Barrier(4, timeout=30)

    def request(_):
        with turnstile.turn():
            return all_inside.wait()

    with ThreadPoolExecutor(4) as pool:
        assert sorted(pool.map(request, range(4))) == [0, 1, 2, 3]
