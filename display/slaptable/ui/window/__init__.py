"""The window, or the whole screen where there is no desktop, and putting it to sleep."""
