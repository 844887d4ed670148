"""What a run found."""

from collections import Counter, defaultdict

EXAMPLES = 5


class Verdict:
    def __init__(self):
        self.counts = defaultdict(Counter)  # by heading
        self.failures = defaultdict(list)  # by the guarantee that was broken

    def count(self, heading, what, number=1):
        self.counts[heading][what] += number

    def longest(self, what, seconds):
        slowest = self.counts["Slowest, in ms"]
        slowest[what] = max(slowest[what], round(1000 * seconds))

    def set_apart(self, what):
        """Count a case in which no bot could have kept a guarantee."""
        self.count("Set apart", what)

    def fail(self, guarantee, detail):
        self.failures[guarantee].append(detail)

    def require(self, holds, guarantee, detail):
        if not holds:
            self.fail(guarantee, detail)

    def __str__(self):
        lines = []
        for heading, counts in sorted(self.counts.items()):
            lines += [heading, *(f"{number:>9,}  {what}" for what, number in sorted(counts.items()))]
        for guarantee, details in self.failures.items():
            lines += [f"BROKEN {len(details)} times: {guarantee}", *(f"    {one}" for one in details[:EXAMPLES])]
        return "\n".join(lines if self.failures else [*lines, "Every guarantee held."])
