"""What all parts of the fake share: the App, the repositories, the clock and one lock."""

import functools
import itertools
import threading
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta

from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import rsa


def now():
    return datetime.now(UTC).replace(microsecond=0)


def new_key():
    return rsa.generate_private_key(public_exponent=65537, key_size=2048)


def pem_of(key):
    form = serialization.PrivateFormat.TraditionalOpenSSL
    return key.private_bytes(serialization.Encoding.PEM, form, serialization.NoEncryption()).decode()


@dataclass
class App:
    id: int = 4711
    slug: str = "tf-triage"
    key: rsa.RSAPrivateKey = field(default_factory=functools.cache(new_key))
    webhook_secret: str = "webhook-secret-for-tests"
    permissions: dict = field(default_factory=lambda: {"issues": "write", "contents": "read", "metadata": "read"})
    events: list = field(default_factory=lambda: ["issues", "issue_comment", "repository"])
    owner: str = "maintainer"

    @property
    def login(self):
        return f"{self.slug}[bot]"

    @property
    def private_key(self):
        return pem_of(self.key)


class World:
    url: str  # of the web pages; known once the server listens

    def __init__(self):
        self.app = App()
        self.repos = []
        self.installations = {}
        self.workflows = []
        self.lock = threading.RLock()
        self.new_id = itertools.count(1000).__next__
        self._past = now() - timedelta(days=30)

    @property
    def api_url(self):
        return f"{self.url}/api/v3"

    @property
    def bot_logins(self):
        """The App's, and that of every workflow."""
        return (self.app.login, "github-actions[bot]") if self.workflows else (self.app.login,)

    def past(self):
        """A time about a month ago, later with each call."""
        self._past += timedelta(seconds=1)
        return self._past


def action(method):
    """Change the state under the lock, then wait for the webhooks that this caused."""

    @functools.wraps(method)
    def locked(self, *args, **kwargs):
        with self.world.webhooks.awaited(), self.world.lock:
            return method(self, *args, **kwargs)

    return locked
