"""Arithmetic that compiles everywhere, and gives other numbers on some APIs than TIR means."""
