"""Runs a student's file many times from one start of Python: fork_server.py FILE

Stdin is a socket. Each request on it carries four open files: the stdin, stdout and
stderr of a run, and a socket for news. The news, in JSON, is the run's process id, and
later its exit status. Python gives `random` a new seed from the system in every fork.
"""

from __future__ import annotations

import array
import ast
import atexit
import contextlib
import gc
import io
import json
import os
import select
import signal
import socket
import sys
from types import CodeType, ModuleType
from typing import NoReturn

FILES_PER_REQUEST = 4


def receive(requests: socket.socket) -> list[int]:
    """Give the files of the next request, or none if labcheck has gone."""
    files = array.array("i")
    _, attached, _, _ = requests.recvmsg(1, socket.CMSG_LEN(FILES_PER_REQUEST * files.itemsize))
    for _, _, data in attached:
        files.frombytes(data)
    return list(files)


def tell(news: int, **message: int) -> None:
    """Send `message` to labcheck, which may no longer care for this run."""
    with contextlib.suppress(OSError):
        os.write(news, json.dumps(message).encode())


def report_ended(runs: dict[int, int]) -> None:
    """Tell the exit status of each of the `runs` that has ended, and forget it."""
    while runs:
        run, status = os.waitpid(-1, os.WNOHANG)
        if not run:
            return
        news = runs.pop(run)
        tell(news, ended=status)
        os.close(news)


def serve() -> list[int]:
    """Fork for each request. This returns only in a fork, with the run's three streams."""
    requests = socket.socket(fileno=os.dup(0))
    alarm, bell = os.pipe()
    os.set_blocking(bell, False)
    signal.set_wakeup_fd(bell)
    signal.signal(signal.SIGCHLD, lambda *_: None)
    # The system sends this when labcheck is killed. The runs must be ended first.
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    runs: dict[int, int] = {}
    gc.freeze()
    while True:
        if alarm in select.select([requests.fileno(), alarm], [], [])[0]:
            os.read(alarm, 4096)
            report_ended(runs)
            continue
        files = receive(requests)
        if not files:
            for run in runs:
                os.killpg(run, signal.SIGKILL)
            os._exit(0)
        *streams, news = files
        run = os.fork()
        # Both sides do this, so that it is done whichever goes on first.
        with contextlib.suppress(OSError):
            os.setpgid(run, run)
        if run == 0:
            break
        runs[run] = news
        tell(news, started=run)
        for stream in streams:
            os.close(stream)
    signal.set_wakeup_fd(-1)
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    for file in [requests.detach(), alarm, bell, news, *runs.values()]:
        os.close(file)
    return streams


def run_as_main(code: CodeType) -> int:
    """Run `code` as Python runs a script, and give its exit code."""
    module = ModuleType("__main__")
    vars(module).update(__file__=os.path.abspath(code.co_filename), __builtins__=__builtins__)
    sys.modules["__main__"] = module
    try:
        exec(code, vars(module))  # noqa: S102 (running the submission is the job)
    except SystemExit as ending:
        if ending.code is None or isinstance(ending.code, int):
            return (ending.code or 0) % 256
        print(ending.code, file=sys.stderr)
        return 1
    except BaseException as error:  # noqa: BLE001 (it is printed as Python prints it)
        # The first frame is this function's.
        error.__traceback__ = error.__traceback__ and error.__traceback__.tb_next
        sys.excepthook(type(error), error, error.__traceback__)
        return 1
    return 0


def finish(exit_code: int) -> NoReturn:
    """End as Python does, but without freeing every object, which takes longer than a run."""
    try:
        if "threading" in sys.modules:
            vars(sys.modules["threading"])["_shutdown"]()
        atexit._run_exitfuncs()
        sys.stdout.flush()
        sys.stderr.flush()
    finally:
        os._exit(exit_code)


def may_use_hash_order(tree: ast.Module) -> bool:
    """Whether the order of a set may show. It is new at each start of Python, but not in a fork."""
    counted = set()
    for node in ast.walk(tree):
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Name):
            if node.func.id in ("len", "sorted"):
                counted.update(node.args)
            elif node.func.id in ("set", "frozenset", "hash") and node not in counted:
                return True
        elif isinstance(node, ast.Compare):
            counted.update([node.left, *node.comparators])
        elif isinstance(node, (ast.Set, ast.SetComp)) and node not in counted:
            return True
    return False


def main() -> None:
    del sys.argv[0]
    with open(sys.argv[0], "rb") as file:
        source = file.read()
    if may_use_hash_order(ast.parse(source)):
        # With no server, labcheck starts Python for each run.
        return
    code = compile(source, sys.argv[0], "exec", dont_inherit=True)
    sys.path[0] = os.getcwd()
    # A run's stdout is a terminal.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(line_buffering=True)
    for number, stream in enumerate(serve()):
        os.dup2(stream, number)
        os.close(stream)
    finish(run_as_main(code))


main()
