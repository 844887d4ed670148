"""The last release of format 1, from the project's history, for a run to begin on."""

import io
import subprocess
import tarfile
from pathlib import Path

ROOT = Path(__file__).parents[2]
FORMAT_1 = "1f42e42"


def unpack_format_1(folder):
    """The folder that holds its packages, or None in a checkout without that commit."""
    try:
        archive = subprocess.run(["git", "archive", FORMAT_1, "bot", "adapters"], cwd=ROOT, capture_output=True)
    except FileNotFoundError:
        return None
    if archive.returncode:
        return None
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(folder, filter="data")
    return folder
