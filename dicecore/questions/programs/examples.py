"""Worked examples, by title. The first is on show when the page opens."""

EXAMPLES = {
    "Three ways to roll a stat": """\
output 3d6 named "3d6"
output [highest 3 of 4d6] named "4d6, drop lowest"
output 2d6 + 6 named "2d6+6"
""",
    "Two weapons against armour": """\
function: attack ROLL:n against AC:n for DAMAGE:d {
  if ROLL = 20 { result: 2dDAMAGE + 3 }
  if ROLL > 1 & ROLL + 5 >= AC { result: DAMAGE + 3 }
  result: 0
}

loop AC over {10..22} {
  output [attack d20 against AC for d12] named "Greataxe, AC [AC]"
  output [attack 1@2d20 against AC for d6] named "Sword with advantage, AC [AC]"
}
""",
    "A pool with botches": """\
\\ 8 or more is a hit. With no hits, any 1 is a botch. \\
function: score ROLL:s {
  HITS: ROLL >= 8
  if HITS = 0 & (ROLL = 1) { result: -1 }
  result: HITS
}

loop N over {1..30} {
  output [score Nd10] named "[N]d10"
}
""",
    "Dice that go round in a circle": """\
output d{2, 4, 9} named "Red"
output d{1, 6, 8} named "Green"
output d{3, 5, 7} named "Blue"
""",
}
_VIEWS = {
    "Two weapons against armour": "loop",
    "A pool with botches": "loop",
    "Dice that go round in a circle": "contest",
}


def view_for(title: str) -> str:
    return _VIEWS.get(title, "totals")
