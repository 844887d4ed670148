"""Variants, house rules and verify codes, to and from text."""
