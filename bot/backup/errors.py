"""Why an export or import fails, each as one line that also says what to do."""


class BadExport(Exception):
    """Something is wrong with an export file."""


class Refused(Exception):
    """An export or import was not done, or not finished."""
