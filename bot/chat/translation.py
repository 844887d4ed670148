"""Marking words outside the views for translation."""


def translatable(text: str) -> str:
    """Leaves `text` as it is, but puts it in the catalogues, where `Core.translations` and the core find it."""
    return text
