"""A question asked at each value of one or two ranges."""
