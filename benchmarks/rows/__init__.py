"""A module for each row of the table, whose `measure(scale)` yields its figures."""
