"""Our own questions, which are known to be quick even where a trial can't tell."""

from dicecore.questions.forms.fields import Link
from dicecore.questions.programs import program_page as program
from dicecore.questions.programs.examples import EXAMPLES
from dicecore.questions.rolls import distributions
from dicecore.questions.sets import designer
from dicecore.rolls.recipes import RECIPES


def is_shipped(page: str, link: Link) -> bool:
    """By the question, since many links spell each one."""
    match page:
        case "distributions":
            asked = distributions.read(link).question
            return any(asked == distributions.read({"recipe": [id]}).question for id in RECIPES)
        case "program":
            return program.read(link).question in [program.Program(c) for c in EXAMPLES.values()]
        case "designer":
            return designer.read(link).question == designer.read({}).question
    return False
