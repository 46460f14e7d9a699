"""What any program needs: files, YAML, processes and the disk store."""
