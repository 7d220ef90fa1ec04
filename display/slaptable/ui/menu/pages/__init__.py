"""What each menu offers. A page is a function that returns a `Page`."""
