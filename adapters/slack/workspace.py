"""All that the adapter holds for one workspace. Slack's tokens and rate limits are each workspace's own."""

from dataclasses import dataclass

from adapters.slack.api import SlackApi
from adapters.slack.delivery import Delivery
from adapters.slack.one_workspace import Installation
from adapters.slack.tokens import Identity


@dataclass(frozen=True, slots=True)
class Workspace:
    identity: Identity
    api: SlackApi
    delivery: Delivery
    installation: Installation
