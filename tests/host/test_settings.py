"""Settings as people save them, and what the log keeps to itself."""

import logging
import sys
from pathlib import Path

import pytest

from bot.logs import Redacting
from bot.settings import BadSettings, Settings, load_settings

EXAMPLE = (Path(__file__).parents[2] / ".env.example").read_text("utf-8")
FILLED = EXAMPLE.replace("DISCORD_TOKEN=", "DISCORD_TOKEN=abc.def").replace(
    "# WORKERS=1", "WORKERS=3"
)

pytestmark = pytest.mark.usefixtures("no_settings")


def loaded(data):
    Path(".env").write_bytes(data.encode() if isinstance(data, str) else data)
    return load_settings()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_a_file_from_notepad_works(encoding, newline):
    text = f"{FILLED}DATABASE_URL=misère.db\n".replace("\n", newline)
    settings = loaded(text.encode(encoding))
    assert (settings.token, settings.workers) == ("abc.def", 3)
    assert settings.database.path.name == "misère.db"


@pytest.mark.parametrize(
    "line",
    [
        'DISCORD_TOKEN="abc.def"',
        "DISCORD_TOKEN = 'abc.def'  ",
        "DISCORD_TOKEN=“abc.def”",
        "export discord_token=abc.def # mine",
        "DISCORD_TOKEN=Bot abc.def",
    ],
)
def test_a_token_can_be_typed_in_many_ways(line):
    assert loaded(line).token == "abc.def"


def test_a_windows_path_in_quotes_keeps_its_backslashes():
    url = loaded(r'DATABASE_URL="C:\bots\new\tables.db"').database_url
    assert url.get_secret_value() == r"C:\bots\new\tables.db"


def test_the_environment_goes_before_the_file(monkeypatch):
    monkeypatch.setenv("WORKERS", "5")
    assert loaded(FILLED).workers == 5


def test_the_example_explains_every_setting_and_health_is_off():
    assert all(f"{name.upper()}=" in EXAMPLE for name in Settings.model_fields)
    settings = loaded(EXAMPLE)
    assert (settings.health_port, settings.health_host) == (None, "127.0.0.1")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "DISCORD_TOKEN is not set"),
        ("DISCORD_TOKEN=s3cret…", "DISCORD_TOKEN holds characters"),
        ("\n\ns3cret", "line 3 of .env is not NAME=value"),
        ("WORKERS=s3cret", "WORKERS is wrong"),
        ("LOG_LEVEL=s3cret", "LOG_LEVEL is wrong"),
        ("HEALTH_PORT=70000", "HEALTH_PORT is wrong"),
        ("DATABASE_URL=mysql://ann:s3cret@db/club", "DATABASE_URL is wrong"),
        ("SHARD_ID=1", "SHARD_ID must be less"),
        ("SHARD_COUNT=2", "needs PostgreSQL"),
        pytest.param("#" * 200_000, "too large", id="huge"),
    ],
)
def test_a_wrong_setting_is_named_in_one_line_without_its_value(text, message):
    with pytest.raises(BadSettings, match=message) as refusal:
        _ = loaded(text).token
    assert "s3cret" not in str(refusal.value)
    assert "\n" not in str(refusal.value)


def test_a_file_that_notepad_named_env_txt_is_pointed_out():
    Path(".env.txt").write_text(FILLED)
    with pytest.raises(BadSettings, match=r"rename \.env\.txt"):
        load_settings()


def test_the_log_strikes_out_tokens_passwords_and_cards():
    hand = " ".join(["JH", "10♠"])
    try:
        raise ValueError(f"Table 7 holds {hand}")
    except ValueError:
        message = "abc.def at /webhooks/12/aW50ZXJhY3Q/messages with sw0rdfish"
        record = logging.makeLogRecord({"msg": message, "exc_info": sys.exc_info()})
    text = Redacting("abc.def", "sw0rdfish").format(record)
    assert "[secret] at /webhooks/12/[token]/messages with [secret]" in text
    assert "Table 7 holds [card] [card]" in text


@pytest.mark.parametrize(
    "line",
    [
        "DATABASE_URL=sqlite:///club.db # my games",
        'DATABASE_URL="sqlite:///club #1.db"\t# my games',
        "DATABASE_URL=postgresql://ann:pass#word@db/club",
        r'DATABASE_URL="C:\bots\new.db"',
        'WORKERS="2"',
        "WORKERS='2' # two\r",
        "LOG_LEVEL=“debug”",
        'HEALTH_PORT=""',
        "HEALTH_PORT= # off",
        "DISCORD_TOKEN=abc.def # mine",
    ],
)
def test_a_line_that_docker_passes_on_means_what_it_does_in_the_file(line, monkeypatch):
    from_file = loaded(line)
    monkeypatch.setenv(*line.split("=", 1))
    assert loaded("") == from_file


def test_a_database_that_exists_is_not_taken_for_a_comment(monkeypatch):
    monkeypatch.setenv("DATABASE_URL", "club #1.db")
    Path("club #1.db").touch()
    assert load_settings().database.path.name == "club #1.db"


def test_a_stray_quote_in_the_environment_is_named(monkeypatch):
    monkeypatch.setenv("WORKERS", '"2')
    with pytest.raises(BadSettings, match="WORKERS is wrong: it has a stray quote"):
        load_settings()
