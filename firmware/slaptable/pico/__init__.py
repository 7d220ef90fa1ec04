"""MicroPython for the Pico button board, and the wire format that both ends use.

Once a table has connected, nothing may allocate: a garbage collection stops the loop for 8 ms.
Whatever is done for each edge or byte is in viper, a batch at a time.
"""
