"""The screens for a teacher or a hobbyist."""
