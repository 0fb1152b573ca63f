"""What a visitor has made so far, so that the menu and a look at something else don't lose it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from dicecore.questions.battles.rule_fields import HOUSE_KEYS, RULE_KEYS
from dicecore.questions.forms.fields import Changes, Link, only
from dicecore.questions.pages import PAGES
from dicecore.questions.rolls.distributions import NO_RECIPE, RECIPE_KEYS
from dicecore.questions.sets.game_fields import GAME_KEYS
from dicecore.questions.sets.set_fields import SET_KEYS, is_mere_copy, set_keys
from dicecore.questions.sets.set_links import OWN


@dataclass(frozen=True)
class Visit:
    pages: Mapping[str, Link] = field(default_factory=dict)  # as each was left; the latest last
    own_dice: Link = field(default_factory=dict)
    house_rules: Link = field(default_factory=dict)
    own_rolls: Link = field(default_factory=dict)

    def after(self, page: str, link: Link) -> "Visit":
        own_dice, house_rules = self.own_dice, self.house_rules
        keeps = PAGES[page].keeps
        if keeps == "dice" and "die" in link and not is_mere_copy(link["die"]):
            own_dice = only(link, ["die"])
        if keeps == "rules" and (house := only(link, HOUSE_KEYS)):
            house_rules = house
        own_rolls = self.own_rolls
        if keeps == "rolls" and link.get("recipe", [NO_RECIPE])[-1] == NO_RECIPE:
            own_rolls = only(link, RECIPE_KEYS)
        others = {name: left for name, left in self.pages.items() if name != page}
        return Visit(others | {page: link}, own_dice, house_rules, own_rolls)

    def left_earlier(self, page: str) -> Link:
        """The page as it was left, if the visitor has been on another since."""
        return {} if [*self.pages][-1:] == [page] else self.pages.get(page, {})

    def brought_back(self, key: str, choice: object) -> Changes:
        """What goes with choosing "Your own dice", "House rules" or no recipe again."""
        made: Link = {}
        if (key, choice) == ("set", OWN):
            made = self.own_dice
        elif (key, choice) == ("rules", "house"):
            made = self.house_rules
        elif (key, choice) == ("recipe", NO_RECIPE):
            made = self.own_rolls
        return {key: list(values) for key, values in made.items()}

    def menu_link(self, page: str) -> Link:
        """The page as it was left, but with the dice or the rules that were chosen last."""
        left, keeps = self.pages.get(page, {}), PAGES[page].keeps
        if any(left.get("tally", ())):  # real dice can't be rolled again
            return left
        if keeps == "dice" and (latest := self._latest(keeps, SET_KEYS)):
            if only(left, SET_KEYS) != only(latest, SET_KEYS):
                return set_keys(latest)
            if not only(left, GAME_KEYS) and latest is not left:
                return {k: v for k, v in left.items() if k != "rolls"} | set_keys(latest)
        if keeps == "rules" and (latest := self._latest(keeps, RULE_KEYS)):
            return {k: v for k, v in left.items() if k not in RULE_KEYS} | only(latest, RULE_KEYS)
        return left

    def _latest(self, keeps: str, keys: Sequence[str]) -> Link:
        """The last link, of a page that keeps the same, which has any of these keys."""
        links = (link for id, link in reversed([*self.pages.items()]) if PAGES[id].keeps == keeps)
        return next((link for link in links if only(link, keys)), {})
