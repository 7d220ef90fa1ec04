"""The art, and the one layout system. Pictures are cached and shared: never change one."""
