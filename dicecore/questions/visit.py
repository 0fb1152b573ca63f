"""What a visitor has made so far, so that the menu and a look at something else don't lose it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from dicecore.questions.battles.rule_fields import HOUSE_KEYS, RULE_KEYS
from dicecore.questions.forms.fields import Changes, Link, only
from dicecore.questions.rolls.distributions import NO_RECIPE, RECIPE_KEYS
from dicecore.questions.sets.game_fields import GAME_KEYS
from dicecore.questions.sets.set_fields import SET_KEYS, is_mere_copy, set_keys
from dicecore.questions.sets.set_links import OWN

_SET_PAGES = ("tournament", "picker", "play")
_RISK_PAGES = ("risk_battle", "risk_round")


@dataclass(frozen=True)
class Visit:
    pages: Mapping[str, Link] = field(default_factory=dict)  # as each was left; the latest last
    own_dice: Link = field(default_factory=dict)
    house_rules: Link = field(default_factory=dict)
    own_rolls: Link = field(default_factory=dict)

    def after(self, page: str, link: Link) -> "Visit":
        own_dice, house_rules = self.own_dice, self.house_rules
        if page in _SET_PAGES and "die" in link and not is_mere_copy(link["die"]):
            own_dice = only(link, ["die"])
        if page in _RISK_PAGES and (house := only(link, HOUSE_KEYS)):
            house_rules = house
        own_rolls = self.own_rolls
        if page == "distributions" and link.get("recipe", [NO_RECIPE])[-1] == NO_RECIPE:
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
        left = self.pages.get(page, {})
        if any(left.get("tally", ())):  # real dice can't be rolled again
            return left
        if page in _SET_PAGES and (latest := self._latest(_SET_PAGES, SET_KEYS)):
            if only(left, SET_KEYS) != only(latest, SET_KEYS):
                return set_keys(latest)
            if not only(left, GAME_KEYS) and latest is not left:
                return {k: v for k, v in left.items() if k != "rolls"} | set_keys(latest)
        if page in _RISK_PAGES and (latest := self._latest(_RISK_PAGES, RULE_KEYS)):
            return {k: v for k, v in left.items() if k not in RULE_KEYS} | only(latest, RULE_KEYS)
        return left

    def _latest(self, pages: Sequence[str], keys: Sequence[str]) -> Link:
        """The last link, of any of these pages, that has any of these keys."""
        links = (link for page, link in reversed(list(self.pages.items())) if page in pages)
        return next((link for link in links if only(link, keys)), {})
