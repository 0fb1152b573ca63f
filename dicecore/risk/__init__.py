"""Risk combat: rules, single rounds, whole battles and paths."""
