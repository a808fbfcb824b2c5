"""Settings, from the environment or a `.env` file."""

from typing import Annotated, Any, Self

from pydantic import Field, SecretStr, ValidationError, field_validator, model_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from bot.errors import CannotStart


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_file=".env",
        env_file_encoding="utf-8-sig",  # Notepad starts a file with a byte-order mark.
        env_ignore_empty=True,
        extra="ignore",
        hide_input_in_errors=True,
    )

    discord_token: SecretStr | None = None
    database_url: str = "sqlite:///boxcars.db"
    shard_count: int | None = Field(default=None, ge=1)
    shard_ids: Annotated[list[int] | None, NoDecode] = None
    tracker_delay: float = Field(default=1.0, ge=0)
    defer_after: float = Field(default=1.5, ge=0)
    forecast_seconds: float = Field(default=3.0, gt=0)
    forecast_workers: int = Field(default=1, ge=1)
    rate_limit: int = Field(default=120, ge=0)
    keep_days: int = Field(default=0, ge=0)

    @field_validator("shard_ids", mode="before")
    @classmethod
    def _split_ids(cls, value: Any) -> Any:
        return value.strip("[]").replace(",", " ").split() if isinstance(value, str) else value

    @model_validator(mode="after")
    def _check_shards(self) -> Self:
        if any(not 0 <= shard < (self.shard_count or 0) for shard in self.shard_ids or ()):
            raise ValueError("SHARD_IDS needs SHARD_COUNT, and each id must be below it")
        return self


def read_settings() -> Settings:
    """Reads the settings for a `boxcars` command, or raises `CannotStart` with what to mend."""
    try:
        return Settings()
    except UnicodeDecodeError:
        problems = [".env is not saved as UTF-8."]
    except ValidationError as error:
        problems = [
            "".join(f"{name}: ".upper() for name in problem["loc"][:1]) + problem["msg"]
            for problem in error.errors()
        ]
    advice = "Mend that in .env or the environment; .env.example shows each setting."
    raise CannotStart("\n".join([*problems, advice]))
