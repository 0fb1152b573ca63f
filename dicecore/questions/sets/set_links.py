"""A set of dice in a link: `set=own`, and `die=NAME:FACES` for each die."""

from collections.abc import Sequence

from dicecore import limits
from dicecore.exact.distribution import Distribution
from dicecore.sets.files.faces import read_faces, split_faces
from dicecore.sets.files.writing import face_list
from dicecore.sets.named import DiceSet, assembled

OWN = "own"


def set_link(dice: DiceSet) -> dict[str, list[str]]:
    # Spaces take one character in an address; commas take three.
    return {"set": [OWN], "die": [f"{name}:{face_list(one, ' ')}" for name, one in dice.items()]}


def linked_set(values: Sequence[str]) -> dict[str, Distribution]:
    limits.whole_number(len(values), "The number of dice in the link", 1, limits.MAX_SET_DICE)
    entries = []
    for number, value in enumerate(values, 1):
        name, _, faces = value.rpartition(":")
        where = f"Die {number} of the link"
        entries.append((where, name, read_faces(split_faces(faces), where)))
    return assembled(entries)
