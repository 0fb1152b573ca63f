from dicecore.dashboard.frame import frame

frame("tournament").draw()
