"""The services, wired to one database and one source of dice."""

from bot.config import Settings
from bot.notation.dice import Dice, Rng
from bot.service.combat import Combat
from bot.service.forecasts import Forecasts
from bot.service.library import Library
from bot.service.muster import Muster
from bot.service.privacy import Privacy
from bot.service.quick import Quick
from bot.service.tables import Tables
from bot.storage.database import Database


class Services:
    def __init__(self, settings: Settings, rng: Rng) -> None:
        self.database = Database(settings.database_url)
        self.dice = Dice(rng)
        self.tables = Tables(self.database)
        self.combat = Combat(self.tables, self.dice)
        self.library = Library(self.database, self.dice)
        self.muster = Muster(self.combat, self.library, self.tables.journal)
        self.quick = Quick(self.combat, self.library, self.dice)
        self.forecasts = Forecasts(settings.forecast_workers, settings.forecast_seconds)
        self.privacy = Privacy(self.tables)
