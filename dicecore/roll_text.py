"""How text such as "3d6" becomes a roll, where Python gives it in place of a `Distribution`.

The notation is built on distributions, so the package's `__init__` hands its reader down to here.
"""

from collections.abc import Callable
from typing import Any

read: Callable[[str], Any]
