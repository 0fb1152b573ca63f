"""Questions about Risk: a whole battle, and one round."""
