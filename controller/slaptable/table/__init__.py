"""The referee and what feeds it. It has no clock and no screen: time is an argument."""
