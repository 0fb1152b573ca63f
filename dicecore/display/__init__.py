"""The parts that views are made of, and how chances are written and coloured."""
