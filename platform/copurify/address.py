"""Where a Neo4j is, and how to log in."""

import re
from dataclasses import dataclass, field

from copurify.errors import CopurifyError

_URI = re.compile(
    r"(bolt|neo4j)(\+s|\+ssc)?://([\w-]{1,63}(\.[\w-]{1,63})*\.?|\[[\da-fA-F:.]+\])(:\d{1,5})?/?(\?.*)?"
)


@dataclass(frozen=True)
class Address:
    uri: str
    username: str
    password: str = field(repr=False)
    database: str | None = None

    def __post_init__(self) -> None:
        # The address is shown in messages and kept in the settings, so it must hold no secret.
        if "@" in self.uri:
            raise CopurifyError(
                "The Neo4j address holds a login. Take it out, and set NEO4J_USERNAME and "
                "NEO4J_PASSWORD."
            )
        if not _URI.fullmatch(self.uri):
            raise CopurifyError("That is no Neo4j address. Give one like bolt://host:7687.")
