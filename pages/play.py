from dicecore.dashboard.frame import frame

frame("play").draw()
