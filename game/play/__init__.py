"""Games between players, with no screen: the roster, matches and the ladder."""
