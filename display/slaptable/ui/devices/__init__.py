"""Setting up USB buttons, and letting phones join."""
