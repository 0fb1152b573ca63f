from dicecore.dashboard.frame import frame

frame("program").draw()
