"""How each person is getting on: their level, their bests, and the games behind them."""
