"""The services, wired to one database and one source of dice."""

from bot.config import Settings
from bot.notation.dice import Dice, Rng
from bot.service.forecasts.queue import Forecasts
from bot.service.library import Library
from bot.service.macros import SavedRolls
from bot.service.previews import Previews
from bot.service.random_tables import RandomTables
from bot.service.rooms import Rooms
from bot.service.stock import Stock
from bot.service.views.lookup import Lookup
from bot.service.views.quick import Quick
from bot.service.write.channels import Channels
from bot.service.write.combat import Combat
from bot.service.write.privacy import Privacy
from bot.service.write.retention import Retention
from bot.service.write.waits import Waits
from bot.storage.database import Database


class Services:
    def __init__(self, settings: Settings, rng: Rng) -> None:
        self.database = Database(settings.database_url)
        self.dice = Dice(rng)
        self.channels = Channels(self.database)
        self.waits = Waits(self.channels)
        self.lookup = Lookup(self.channels)
        self.library = Library(self.database, self.dice)
        self.macros = SavedRolls(self.database)
        self.rooms = Rooms(self.database)
        self.tables = RandomTables(self.database)
        self.stock = Stock(self.library, self.rooms, self.tables)
        self.combat = Combat(self.channels, self.stock, self.dice)
        self.previews = Previews(self.database)
        self.quick = Quick(self.lookup, self.library, self.dice)
        self.forecasts = Forecasts(settings.forecast_workers, settings.forecast_seconds)
        self.retention = Retention(self.channels, settings.keep_days)
        self.privacy = Privacy(self.channels, self.retention)
