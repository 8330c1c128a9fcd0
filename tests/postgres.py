"""A real PostgreSQL for the tests: on loopback, in a temporary folder, gone at the end."""

import contextlib
import itertools
import os
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path

PASSWORD = "sw0rdfish"


def programs():
    """Return the folder of PostgreSQL's programs, if they are installed."""
    found = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb")) or [shutil.which("initdb")]
    return found[-1] and Path(found[-1]).parent


class Server:
    def __init__(self, folder):
        self._folder = folder
        self._numbers = itertools.count(1)
        # PostgreSQL refuses to run as root.
        self._as_user = {"user": "nobody", "cwd": folder} if os.geteuid() == 0 else {"cwd": folder}
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]

    def start(self):
        (self._folder / "password").write_text(PASSWORD)
        if "user" in self._as_user:
            for path in (self._folder, self._folder / "password"):
                shutil.chown(path, "nobody")
        self._run(
            *("initdb", "--pgdata=data", "--username=club", "--pwfile=password", "--no-sync"),
            # SCRAM would slow down every new connection.
            *("--auth=password", "--encoding=UTF8", "--locale=C"),
        )
        settings = {
            "port": self.port,
            "listen_addresses": "127.0.0.1",
            "unix_socket_directories": "",
            "fsync": "off",
            "shared_buffers": "32MB",
            "password_encryption": "md5",
        }
        flags = " ".join(f"-c {name}={value}" for name, value in settings.items())
        self._run("pg_ctl", "start", "--pgdata=data", "--log=log", "--wait", "-o", flags)
        self.sql(f"ALTER USER club PASSWORD '{PASSWORD}'")

    def stop(self):
        if (self._folder / "data/postmaster.pid").exists():
            self._run("pg_ctl", "stop", "--pgdata=data", "--mode=immediate", "--wait")

    def url(self, name):
        return f"postgresql://club:{PASSWORD}@127.0.0.1:{self.port}/{name}"

    def sql(self, statement, url=None):
        url = url or self.url("postgres")
        return self._run("psql", "--no-psqlrc", "-At", "--command", statement, url).strip()

    @contextlib.contextmanager
    def database(self, options=""):
        name = f"test_{next(self._numbers)}"
        self.sql(f"CREATE DATABASE {name} {options}")
        try:
            yield self.url(name)
        finally:
            self.sql(f"DROP DATABASE {name} WITH (FORCE)")

    def _run(self, program, *arguments):
        command = [programs() / program, *arguments]
        done = subprocess.run(command, capture_output=True, text=True, timeout=60, **self._as_user)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout


@contextlib.contextmanager
def running():
    with tempfile.TemporaryDirectory(prefix="leftbower-postgres-") as folder:
        server = Server(Path(folder))
        try:
            server.start()
            yield server
        finally:
            server.stop()
