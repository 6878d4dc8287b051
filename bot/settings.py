"""The server's settings, from the environment or `.env`."""

import io
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from dotenv import dotenv_values
from gidgethub import apps
from pydantic import Field, SecretStr, ValidationError, field_validator
from pydantic_settings import BaseSettings, InitSettingsSource, PydanticBaseSettingsSource, SettingsConfigDict

from bot.decoding import EncodingError, decode
from bot.second_reader.client import DAILY_CALLS, Model

ENV_FILE = Path(".env")


class SettingsError(Exception):
    """The message names the setting and the cause, never the value."""


@dataclass(frozen=True, slots=True)
class AppCredentials:
    app_id: str
    private_key: str = field(repr=False)
    webhook_secret: str = field(repr=False)


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_ignore_empty=True, extra="ignore", protected_namespaces=())

    app_id: str | None = None
    private_key: SecretStr | None = None
    private_key_path: Path | None = None
    webhook_secret: SecretStr | None = None
    github_api_url: str = Field(default="https://api.github.com", pattern=r"^https?://")
    github_token: SecretStr | None = None  # for the command line alone
    database_url: str = "sqlite:///data/tf-triage.db"
    host: str = "127.0.0.1"
    port: int = Field(default=3000, ge=0, le=65535)
    public_url: str | None = None
    write_interval: float = Field(default=1.0, ge=0)  # seconds between one installation's writes
    recovery_interval: float = Field(default=600, ge=1)  # seconds between looks for missed webhooks
    model_url: str | None = Field(default=None, pattern=r"^https?://")
    model_name: str | None = None
    model_api_key: SecretStr | None = None
    model_daily_calls: int = Field(default=DAILY_CALLS, ge=0)

    @field_validator("public_url")
    @classmethod
    def _trimmed(cls, address: str | None) -> str | None:
        return (address or "").strip() or None

    @classmethod
    def settings_customise_sources(
        cls,
        settings_cls: type[BaseSettings],
        init_settings: PydanticBaseSettingsSource,
        env_settings: PydanticBaseSettingsSource,
        dotenv_settings: PydanticBaseSettingsSource,
        file_secret_settings: PydanticBaseSettingsSource,
    ) -> tuple[PydanticBaseSettingsSource, ...]:
        """The library's own reader of `.env` knows one encoding, and PowerShell writes another."""
        text = decode(ENV_FILE.read_bytes(), strict=True) if ENV_FILE.is_file() or ENV_FILE.is_fifo() else ""
        lines = dotenv_values(stream=io.StringIO(text, newline=None))
        stored: dict[str, Any] = {name.lower(): value for name, value in lines.items() if value}
        return init_settings, env_settings, InitSettingsSource(settings_cls, stored)

    @property
    def missing(self) -> list[str]:
        given = {
            "APP_ID": self.app_id,
            "PRIVATE_KEY (or PRIVATE_KEY_PATH)": self.private_key or self.private_key_path,
            "WEBHOOK_SECRET": self.webhook_secret and self.webhook_secret.get_secret_value().strip(),
        }
        return [name for name, value in given.items() if not value]

    @property
    def language_model(self) -> Model | None:
        key = self.model_api_key.get_secret_value().strip() if self.model_api_key else None
        return Model(self.model_url, self.model_name, key) if self.model_url and self.model_name else None

    def credentials(self) -> AppCredentials | None:
        """None until the App is registered. Raises SettingsError for those that can never work."""
        if not (self.app_id and (self.private_key or self.private_key_path)):
            return None
        if self.missing or not self.webhook_secret:
            raise SettingsError("WEBHOOK_SECRET is empty, so anyone could forge a webhook. Set it to the App's secret")
        key = self._read_private_key()
        try:
            apps.get_jwt(app_id=self.app_id, private_key=key)
        except Exception:  # PyJWT and cryptography each raise several kinds
            name = "PRIVATE_KEY" if self.private_key else "The file at PRIVATE_KEY_PATH"
            raise SettingsError(f"{name} is not an RSA private key in PEM form") from None
        return AppCredentials(self.app_id, key, self.webhook_secret.get_secret_value())

    def _read_private_key(self) -> str:
        if self.private_key:
            return self.private_key.get_secret_value().replace("\\n", "\n")  # many hosts allow only one line
        try:
            return decode(Path(self.private_key_path or "").read_bytes())
        except OSError as error:
            raise SettingsError(f"cannot read PRIVATE_KEY_PATH: {error.strerror}") from None


def load_settings() -> Settings:
    try:
        settings = Settings()
    except ValidationError as invalid:
        raise SettingsError("; ".join(f"{str(e['loc'][0]).upper()}: {e['msg']}" for e in invalid.errors())) from None
    except EncodingError as error:
        raise SettingsError(f"{ENV_FILE} is {error}") from None
    if settings.model_url and not settings.model_name:
        raise SettingsError("MODEL_URL is set, so MODEL_NAME must be too")
    return settings
