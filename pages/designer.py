from dicecore.dashboard.frame import frame

frame("designer").draw()
