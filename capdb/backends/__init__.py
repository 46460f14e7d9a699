"""All that is particular to one API, in a folder for each."""
