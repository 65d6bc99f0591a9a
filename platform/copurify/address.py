"""Where a Neo4j is, and how to log in."""

from dataclasses import dataclass, field

from copurify.errors import CopurifyError


@dataclass(frozen=True)
class Address:
    uri: str
    username: str
    password: str = field(repr=False)
    database: str | None = None

    def __post_init__(self) -> None:
        # The address is shown in messages and kept in the lab's settings, so it must hold no secret.
        if "@" in self.uri:
            raise CopurifyError(
                "The Neo4j address holds a login. Take it out, and set NEO4J_USERNAME and "
                "NEO4J_PASSWORD."
            )
