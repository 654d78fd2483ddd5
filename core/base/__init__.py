"""Facts, events and the driver's inputs and outputs. Light to import: no numpy."""
