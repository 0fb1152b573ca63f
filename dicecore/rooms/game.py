"""One game in a room, from the lobby to the last reveal. "Start again" begins another."""

from collections import Counter
from enum import Enum

from dicecore.rooms.rounds import Round, Twist
from dicecore.sets.named import FrozenDice


class Step(Enum):
    LOBBY, GUESS, PICK, ROLL, REVEAL = range(5)


class Game:
    def __init__(self, dice: FrozenDice, seed: str) -> None:
        self._dice, self._seed = dice, seed
        self.step, self.paused = Step.LOBBY, False
        self.guesses: dict[int, str] = {}
        self.changes = Counter[int]()  # of name, vote or die, by player
        self.begun: list[Round] = []  # with any that the host has stepped back from
        self.reached = 0  # how many of them lead up to this step

    @property
    def is_blank(self) -> bool:
        return not self.guesses and not any(round.picks or round.rolls for round in self.begun)

    def step_on(self, stage: int) -> None:
        self.paused = False
        self.step = Step.PICK if self.step is Step.REVEAL else Step(self.step.value + 1)
        if self.step is Step.PICK:
            if self.reached == len(self.begun):
                self.begun.append(Round(self._dice, list(Twist)[self.reached], self._seed, stage))
            self.reached += 1
        elif self.step is Step.REVEAL:
            self.begun[self.reached - 1].reveal()

    def step_back(self) -> None:
        self.paused = False
        if self.step is Step.PICK:
            self.reached -= 1
            self.step = Step.REVEAL if self.reached else Step.GUESS
            return
        if self.step is Step.REVEAL:
            self.begun[self.reached - 1].seal_again()
        self.step = Step(self.step.value - 1)
