"""What the pages about rolls put under their first chart, so that a phone reaches it sooner."""

from dicecore.questions.description.parts import Folded, fields_of
from dicecore.questions.description.places import HERE, MAIN, SIDE, Box
from dicecore.questions.forms.reader import Reading

# Each ends its column. On a phone, frame.css moves both to after the charts in MAIN.
UNDER_SIDE, UNDER_MAIN = Box("under-side", inside=SIDE), Box("under-main", inside=MAIN)


def folded_fields(form: Reading[object], title: str, *keys: str, in_use: bool) -> Folded:
    """It starts open if the link uses one of its fields, or one has a problem."""
    fields = fields_of(form, *keys)
    at_fault = any(field.name in form.problems for field in fields.fields)
    return Folded(title, f"fields-{keys[0]}", [(HERE, fields)], starts_open=in_use or at_fault)
