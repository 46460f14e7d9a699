"""What users ask for, from an input to its result: check, fix, verify and the others."""
