from dicecore.dashboard.frame import frame

frame("risk_round").draw()
