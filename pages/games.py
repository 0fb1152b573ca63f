from dicecore.dashboard.frame import frame

frame("games").draw()
