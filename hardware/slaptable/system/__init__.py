"""The Pi's operating system: installing, the service, the doctor, and tools for the maker."""
