"""Runs code in a process of its own, which is stopped between calls.

A runtime's idle threads spin, which speeds up its next call but takes cores from any other runtime. Stopping the
process lets each keep its own way of waiting. A crash also costs just one model.
"""
import ctypes
import multiprocessing
import os
import signal
from collections.abc import Callable
from multiprocessing.connection import Connection
from typing import Any, TypeVar, cast

T = TypeVar("T")
PR_SET_PDEATHSIG = 1


class Failure(Exception):
    pass


def serve(connection: Connection) -> None:
    # A stopped process would never notice that its parent is gone.
    ctypes.CDLL(None).prctl(PR_SET_PDEATHSIG, signal.SIGKILL)
    signal.signal(signal.SIGINT, lambda *_: os._exit(1))
    os.dup2(2, 1)  # What a library prints must stay out of the report.
    while request := connection.recv():
        function, args = request
        try:
            connection.send(function(*args))
        except Exception as error:
            connection.send(Failure(" ".join(str(error).split())[:300] or repr(error)))


class Worker:
    def __init__(self, name: str) -> None:
        context = multiprocessing.get_context("spawn")
        self.connection, theirs = context.Pipe()
        self.process = context.Process(target=serve, args=(theirs,), name=name)
        self.process.start()
        theirs.close()

    def __enter__(self) -> "Worker":
        return self

    def __exit__(self, interruption: object, *_: object) -> None:
        # An orderly exit lets the runtimes remove their temporary files.
        if not interruption and self.process.is_alive():
            self.send_signal(signal.SIGCONT)
            self.connection.send(None)
            self.process.join(5)
        self.process.kill()
        self.process.join()
        self.connection.close()

    def send_signal(self, number: int) -> None:
        if self.process.pid and self.process.is_alive():
            os.kill(self.process.pid, number)

    def call(self, function: Callable[..., T], *args: Any) -> T:
        self.send_signal(signal.SIGCONT)
        try:
            self.connection.send((function, args))
            result = self.connection.recv()
        except (EOFError, ConnectionError):
            self.process.join()
            raise Failure(f"{self.process.name} ended with status {self.process.exitcode}") from None
        self.send_signal(signal.SIGSTOP)
        if isinstance(result, Failure):
            raise Failure(f"{self.process.name}: {result}")
        return cast(T, result)
