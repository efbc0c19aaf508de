"""A walk through every screen and state, which stops at each to have its picture taken."""
