"""From parallel files to a checkpoint."""
