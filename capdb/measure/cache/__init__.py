"""Facts that were measured before, on disk, addressed by all that they depend on."""
