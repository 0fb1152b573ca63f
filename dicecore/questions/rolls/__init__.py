"""Questions about rolls: Distributions, Matchup and their sweeps."""
