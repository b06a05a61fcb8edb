"""The deal of the day."""

from datetime import date, datetime

import pytest

from spider_widget import Game


@pytest.mark.parametrize(
    "day", [date(2027, 1, 31), datetime(2027, 1, 31, 23, 59), "2027-01-31", "20270131"]
)
def test_the_seed_is_the_date(day):
    game = Game.daily(4, day)
    assert (game.suits, game.seed, game.start) == (4, 20270131, Game(4, 20270131).start)


def test_the_default_is_one_suit_today():
    before, game, after = date.today(), Game.daily(), date.today()
    assert game.suits == 1
    assert str(game.seed) in {f"{day:%Y%m%d}" for day in (before, after)}


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ({"date": "01/02/2027"}, ValueError, "as in '2027-01-31'"),
        ({"date": "2027-02-30"}, ValueError, "a real year, month and day"),
        ({"date": 20270131}, TypeError, "must be a date"),
        ({"suits": 3}, ValueError, "1, 2 or 4"),
    ],
)
def test_bad_arguments(arguments, error, message):
    with pytest.raises(error, match=message):
        Game.daily(**arguments)
