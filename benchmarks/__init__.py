"""dicecore beside its peers, as ratios in one run. Linux only. See docs/performance.md."""
