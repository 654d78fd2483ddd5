"""The HTTP face of `serve`: tools, commands and the probe. It reports and never judges."""
