"""The store's interface. The back ends are `bot.store.sqlite` and `bot.store.redis`, imported only when used."""

from bot.store.interface import Change, Due, Entry, Store, StoreChanged, StoreDown

__all__ = ["Change", "Due", "Entry", "Store", "StoreChanged", "StoreDown"]
