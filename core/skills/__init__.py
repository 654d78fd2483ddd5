"""Short, restartable generators that play the game."""
