"""The playing cards."""
