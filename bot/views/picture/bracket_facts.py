"""From a tournament to the `Picture` of its bracket."""

from collections.abc import Sequence

from bot.chat.picture import Pairing, Picture, Place, Scene, Standing
from bot.records import Tournament
from bot.views.messages import plain, plural, text
from bot.views.picture.alt_text import WINNER, alt_text
from bot.views.picture.seat_names import picture_names
from bot.views.picture.words import in_spoken_language
from bot.views.rounds import ROUNDS

_LONGEST_NAME = 14  # a plate has room for no more, and 32 names must fit in an address


def bracket_picture(tournament: Tournament, names: Sequence[str]) -> Picture:
    """The picture of a tournament that has been drawn, given the names of its `players`."""
    rounds = tuple(
        tuple(Pairing(tuple(bout.sides), bout.winner, bool(bout.game) and bout.winner is None) for bout in bouts)
        for bouts in tournament.rounds
    )
    places = [
        Place(name, 0, Standing.PLAYING if tournament.is_still_in(seat) else Standing.OUT)
        for seat, name in enumerate(picture_names(names, _LONGEST_NAME))
    ]
    if (champion := rounds[-1][0].winner) is not None:
        places[champion] = Place(picture_names(names)[champion], 0, Standing.WON)
    return in_spoken_language(lambda: _worded(tuple(places), rounds))


def _worded(places: tuple[Place, ...], rounds: tuple[tuple[Pairing, ...], ...]) -> Picture:
    # Translators: {count} is the number of players.
    facts = [plain(plural("Tournament of {count}", "Tournament of {count}", len(places)))]
    if rounds_left := sum(any(pairing.winner is None for pairing in pairings) for pairings in rounds):
        headline = ROUNDS[rounds_left].text()
    else:
        headline = text("{winner} is the champion!", winner=WINNER)
    if live := sum(pairing.live for pairings in rounds for pairing in pairings):
        facts.append(plain(plural("{count} match being played", "{count} matches being played", live)))
    # The message's text lists every match, and an address has no room for the names twice.
    alt = text("A bracket: {facts}", facts=alt_text(headline, facts, places, []))
    return Picture(alt, Scene.BRACKET, headline, " · ".join(facts), places, rounds=rounds)
