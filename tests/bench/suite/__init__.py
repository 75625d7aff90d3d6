"""The parts of the benchmark suite, and what they share. run.py is the way in."""
