"""Plays on a board through Selenium, by its public marks and accessible names."""

from selenium.common.exceptions import NoSuchElementException
from selenium.webdriver import ActionChains
from selenium.webdriver.common.by import By

from spider_widget import Move
from tests.other_hosts.waiting import wait_for

OUTPUT = ".jp-OutputArea-output:has([data-column])"


def face_up_cards(game):
    return [[str(card) for card in column] for column in game.view.columns]


class Board:
    def __init__(self, driver):
        self.driver = driver
        self.root = driver.find_element(By.CSS_SELECTOR, OUTPUT)
        self._script("root.scrollIntoView({ block: 'center' })")

    def _script(self, code, *values):
        return self.driver.execute_script(
            f"const [root, ...values] = arguments; {code}", self.root, *values
        )

    def find(self, selector):
        return self.root.find_element(By.CSS_SELECTOR, selector)

    def status(self):
        return self.find('[role="status"]').get_property("textContent")

    def button(self, name):
        """The visible button with this accessible name, once there is one."""
        wait_for(lambda: self._button(name) is not None)
        return self._button(name)

    def _button(self, name):
        visible = self._script(
            "return [...root.querySelectorAll('button')].filter(each => each.offsetWidth)"
        )
        for button in visible:
            if button.accessible_name == name:
                return button
        raise NoSuchElementException(f"No button is named {name!r}.")

    def face_up_cards(self):
        return self._script(
            """return [...root.querySelectorAll("[data-column]")].map(column =>
                [...column.querySelectorAll("[data-card]")].map(card => card.dataset.card))"""
        )

    def expect(self, game, seconds=30):
        """Wait until the board shows `game`."""
        wait_for(self.face_up_cards, face_up_cards(game), seconds)

    def rest(self):
        """Wait for every card to land."""
        self._script(
            """return new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))
                .then(() => root.getAnimations({ subtree: true }))
                .then(all => all.filter(each => each.effect.getTiming().iterations < Infinity))
                .then(moving => Promise.allSettled(moving.map(each => each.finished)))
                .then(() => null)"""
        )

    def _grip(self, column, count):
        """A point on the strip of a card that shows even when it is covered."""
        self.rest()
        return self._script(
            """const cards = root.querySelectorAll(`[data-column="${values[0]}"] [data-card]`);
            const box = cards[cards.length - values[1]].getBoundingClientRect();
            return [box.x + box.width / 2, box.y + 5].map(Math.round)""",
            column,
            count,
        )

    def _spot(self, column):
        return self._script(
            """const box = values[0].getBoundingClientRect();
            return [box.x + box.width / 2, box.y + box.height / 3].map(Math.round)""",
            self.find(f'[data-column="{column}"]'),
        )

    def _press_along(self, start, *path):
        """Press the mouse button at one point, and let go after moving through the others."""
        actions = ActionChains(self.driver, duration=0).w3c_actions
        mouse = actions.pointer_action
        mouse.move_to_location(*start).pointer_down()
        for point in path:
            mouse.move_to_location(*point)
        mouse.pointer_up()
        actions.perform()

    def click(self, column, count=1):
        self._press_along(self._grip(column, count))

    def drag(self, source, target, count=1):
        x, y = self._grip(source, count)
        self._press_along((x, y), (x + 4, y + 25), self._spot(target))

    def play(self, move):
        move = Move.parse(str(move))
        if move.source is None:
            self.find("[data-stock]").click()
        else:
            self.drag(move.source, move.target, move.count or 1)

    def focus(self, column):
        self._script("values[0].focus()", self.find(f'[data-column="{column}"]'))

    def press(self, *keys):
        ActionChains(self.driver).send_keys(*keys).perform()
