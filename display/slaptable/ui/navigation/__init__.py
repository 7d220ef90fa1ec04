"""Which screen leads to which. Only this package switches screens and supplies their arguments."""
