"""The least that could do each job. None of these programs imports any of warbot."""
