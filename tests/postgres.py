"""A PostgreSQL cluster of the tests' own, in a temporary folder, on loopback."""

import os
import shutil
import subprocess
import tempfile
import uuid
from pathlib import Path

import psycopg

from tests.harness import free_port

PASSWORD = "s3cret-horse"


def binaries():
    """The folder that holds initdb, or None."""
    found = shutil.which("initdb") or next(iter(sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))), None)
    return Path(found).resolve().parent if found else None


def restore(url, dump):
    """Into an empty database, what `pg_dump --inserts` wrote."""
    with psycopg.connect(url) as connection:
        connection.execute(dump)


class Cluster:
    def __init__(self, durable=True):
        self.durable = durable

    def __enter__(self):
        self.folder, self.port = Path(tempfile.mkdtemp()), free_port()
        self.user = "postgres" if hasattr(os, "geteuid") and os.geteuid() == 0 else None  # it refuses to run as root
        (self.folder / "password").write_text(PASSWORD)
        if self.user:
            shutil.chown(self.folder, self.user)
        self._run("initdb", "-U", "tiltyard", "-A", "scram-sha-256", "--pwfile", "password", "--no-sync", "-E", "UTF8")
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self.folder)

    def start(self):
        options = f"-p {self.port} -h 127.0.0.1 -k {self.folder} -c fsync={'on' if self.durable else 'off'}"
        self._run("pg_ctl", "start", "-w", "-l", "log", "-o", options)

    def stop(self):
        self._run("pg_ctl", "stop", "-w", "-m", "immediate")

    def url(self, database):
        return f"postgresql://tiltyard:{PASSWORD}@127.0.0.1:{self.port}/{database}"

    def new_database(self):
        name = f"t{uuid.uuid4().hex}"
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url(name)

    def _run(self, program, *arguments):
        command = [binaries() / program, "-D", "data", *arguments]
        subprocess.run(command, cwd=self.folder, user=self.user, check=True, stdout=subprocess.DEVNULL)
