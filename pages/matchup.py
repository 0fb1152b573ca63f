from dicecore.dashboard.frame import frame

frame("matchup").draw()
