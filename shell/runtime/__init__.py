"""The live agent: a driver, its world, its journal and the clock, under trio."""
