"""A picture's own words. They travel with their English, since only whoever draws them knows what fonts there are."""

from collections.abc import Callable

from msgspec.structs import replace

from bot.chat import Picture
from bot.views.language import ENGLISH, speaking, spoken


def in_spoken_language(gather: Callable[[], Picture]) -> Picture:
    picture = gather()
    if spoken() == ENGLISH:
        return picture
    with speaking(ENGLISH):
        english = words_of(gather())
    return replace(picture, language=spoken(), english=english)


def words_of(picture: Picture) -> tuple[str, ...]:
    notes, calls = (place.note for place in picture.places), (column.call for column in picture.columns)
    return picture.headline, picture.caption, *notes, *calls


def in_english(picture: Picture) -> Picture:
    words = iter(picture.english)
    return replace(
        picture,
        headline=next(words),
        caption=next(words),
        places=tuple(replace(place, note=next(words)) for place in picture.places),
        columns=tuple(replace(column, call=next(words)) for column in picture.columns),
        language=ENGLISH,
    )
