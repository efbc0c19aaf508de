"""Kinds of scorer. Each turns a population into fitness, and keeps its own state."""
