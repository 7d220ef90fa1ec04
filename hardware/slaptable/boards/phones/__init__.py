"""Phones as a source of presses. None of this is imported until phones are switched on."""
