"""The lab's Experiment view: a question, a guess, and many runs."""
