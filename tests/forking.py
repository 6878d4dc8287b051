"""Starting `tf-triage serve` from a process that has imported it already, which saves each test two seconds."""

import multiprocessing
import os
import subprocess
import sys

_CONTEXT = multiprocessing.get_context("forkserver")
_CONTEXT.set_forkserver_preload(["tests.preloaded"])


class ForkedServer:
    """As much of `subprocess.Popen` as the tests use."""

    def __init__(self, directory, environment, log):
        self._process = _CONTEXT.Process(target=_serve, args=(directory, environment, log))
        self._process.start()
        self.pid = self._process.pid

    def poll(self):
        return self._process.exitcode

    def send_signal(self, number):
        if self.poll() is None:
            os.kill(self.pid, number)

    def wait(self, timeout):
        self._process.join(timeout)
        if self.poll() is None:
            raise subprocess.TimeoutExpired("tf-triage serve", timeout)
        return self.poll()


def _serve(directory, environment, log):
    from bot.cli.main import main

    os.chdir(directory)
    os.environ.clear()
    os.environ.update(environment)
    for descriptor in (1, 2):
        os.dup2(os.open(log, os.O_WRONLY | os.O_APPEND | os.O_CREAT), descriptor)
    sys.argv = ["tf-triage", "serve"]
    main()
