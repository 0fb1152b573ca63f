"""Questions about sets of dice: Tournament, Picker, Designer and Play."""
