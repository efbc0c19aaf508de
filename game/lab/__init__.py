"""The genetic algorithm: recipes, the generation step and achievements. No I/O happens here."""
