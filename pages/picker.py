from dicecore.dashboard.frame import frame

frame("picker").draw()
