import pytest

from bot.settings import Settings, SettingsError, load_settings


@pytest.fixture
def env_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in Settings.model_fields:
        monkeypatch.delenv(name.upper(), raising=False)
    return tmp_path / ".env"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_it_is_read_however_it_was_saved_and_the_environment_wins(env_file, monkeypatch, encoding):
    env_file.write_text("APP_ID=7\nport=81\nHOST=\nPUBLIC_URL=https://old.test\nOTHER=1\n", encoding, newline="\r\n")
    monkeypatch.setenv("PUBLIC_URL", "https://new.test")

    settings = load_settings()

    assert (settings.app_id, settings.port, settings.host) == ("7", 81, "127.0.0.1")
    assert settings.public_url == "https://new.test"


def test_another_encoding_is_named(env_file):
    env_file.write_text("WEBHOOK_SECRET=café\n", "latin-1")
    with pytest.raises(SettingsError, match=r"\.env is not UTF-8"):
        load_settings()
