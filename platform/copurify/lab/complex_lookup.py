"""Finding a complex by its own name or its known one."""

from copurify.errors import CopurifyError, some, suggest
from copurify.lab.lookup import Lookup


class ComplexLookup(Lookup):
    def _complexes_named(self, name: str, within: str | None) -> dict[str, str]:
        """Set to complex. Within a prediction, a known name means the best match for it."""
        if within is not None:
            self._result(within, "prediction", "reference")
        rows = self._graph.read("explain.complexes_named", name=name, set=within)
        return {row["set"]: row["name"] for row in reversed(rows)}

    def _complex(self, name: str, within: str | None, option: str) -> tuple[str, str]:
        """The set and the name of the one complex meant. `option` is how a user names the set."""
        found = self._complexes_named(name, within)
        if len(found) > 1:
            raise CopurifyError(
                f"{some(sorted(found))} each have a complex {name!r}. Say which with {option}."
            )
        if not found:
            raise CopurifyError(
                f"{within or 'The lab'} has no complex {name!r}.{self._nearest(name, within)} "
                "`copurify complexes SET` lists them."
            )
        return found.popitem()

    def _nearest(self, name: str, within: str | None) -> str:
        return suggest(name, self._graph.read("explain.complex_names", set=within)[0]["names"])
