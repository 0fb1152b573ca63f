from dicecore.dashboard.frame import frame

frame("distributions").draw()
