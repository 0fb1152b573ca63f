"""Sets of dice: who beats whom, famous sets, reading your own, and designing new ones."""
