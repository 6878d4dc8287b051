"""A throw-away PostgreSQL cluster on loopback.

`python -m tests.postgres COMMAND...` runs the command with TEST_POSTGRES_URL naming one, and exits with its status.
"""

import os
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

# PostgreSQL refuses to run as root.
_ACCOUNT = {"user": "postgres", "group": "postgres", "extra_groups": []} if os.geteuid() == 0 else {}


class PostgresError(Exception):
    pass


def _programs():
    """Debian keeps them off PATH, in a directory for each version."""
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), key=lambda path: float(path.parts[-3]))
    if not (initdb := debian[-1] if debian else shutil.which("initdb")):
        raise PostgresError("PostgreSQL is not installed: put initdb on PATH, or run `apt-get install postgresql`")
    return Path(initdb).resolve().parent


class Postgres:
    """It exists inside `with`, and keeps its `url` through a restart."""

    def __enter__(self):
        self._programs = _programs()
        self._directory = Path(tempfile.mkdtemp(prefix="tf-triage-postgres-"))
        try:
            self._create()
            self._start()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        if (self._directory / "data/postmaster.pid").exists():
            self._stop("immediate")
        shutil.rmtree(self._directory)

    @contextmanager
    def stopped(self, mode="fast"):
        """After "immediate", it recovers as from a crash."""
        self._stop(mode)
        try:
            yield
        finally:
            self._start()

    def dump(self, url):
        """One database, as SQL."""
        argv = [self._programs / "pg_dump", "--inserts", "--no-owner", "--no-privileges", url]
        return subprocess.run(argv, capture_output=True, text=True, check=True).stdout

    def _start(self):
        self._run("pg_ctl", "start", "--wait", "--timeout=120", "--log=server.log")

    def _stop(self, mode):
        self._run("pg_ctl", "stop", "--wait", "--timeout=120", f"--mode={mode}")

    def _create(self):
        if _ACCOUNT:
            shutil.chown(self._directory, _ACCOUNT["user"])
        password = secrets.token_hex()
        (self._directory / "password").write_text(password)
        (self._directory / "password").chmod(0o644)  # the directory keeps others out
        self._run(
            "initdb", "--username=postgres", "--auth=scram-sha-256", "--pwfile=password", "--encoding=UTF8",
            "--no-locale", "--no-sync",
        )  # fmt: skip
        with socket.create_server(("127.0.0.1", 0)) as probe:
            port = probe.getsockname()[1]
        with (self._directory / "data/postgresql.conf").open("a") as settings:
            settings.write(f"listen_addresses = '127.0.0.1'\nport = {port}\n")
            settings.write("unix_socket_directories = ''\nmax_connections = 300\n")
        self.url = f"postgresql://postgres:{password}@127.0.0.1:{port}/postgres"

    def _run(self, program, *arguments):
        argv = [self._programs / program, "--pgdata", self._directory / "data", *arguments]
        done = subprocess.run(argv, cwd=self._directory, capture_output=True, text=True, **_ACCOUNT)
        if done.returncode:
            log = self._directory / "server.log"
            raise PostgresError(f"{program} failed: {done.stderr}{log.read_text()[-2000:] if log.exists() else ''}")


def main(command):
    if not command:
        return "usage: python -m tests.postgres COMMAND..."
    try:
        with Postgres() as postgres:
            return subprocess.run(command, env=os.environ | {"TEST_POSTGRES_URL": postgres.url}).returncode
    except (PostgresError, FileNotFoundError) as error:
        return str(error)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
