"""Facts and traces on disk, checkpoints, replay and the offline kit."""
