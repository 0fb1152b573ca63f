"""Less used fields are folded away, so that a phone reaches the first chart sooner."""

from dicecore.questions.description.parts import Folded, fields_of
from dicecore.questions.description.places import HERE
from dicecore.questions.forms.reader import Reading


def folded_fields(form: Reading[object], title: str, *keys: str, in_use: bool) -> Folded:
    """It starts open if the link uses one of its fields, or one has a problem."""
    fields = fields_of(form, *keys)
    at_fault = any(field.name in form.problems for field in fields.fields)
    return Folded(title, f"fields-{keys[0]}", [(HERE, fields)], starts_open=in_use or at_fault)
