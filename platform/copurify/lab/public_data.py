"""The public files of the paper's study: where each comes from, and whose work it is."""

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from copurify import progress
from copurify.errors import CopurifyError
from copurify.formats.exports.drafts import drafted

GITHUB = "https://raw.githubusercontent.com"

_PROCOPE = "friedel-lab/ProCope/a9752276bd29e3a54aed6e0de1c595da2d8bc41c/data"
_GAVIN = "Gavin et al. 2006, Nature 440:631"
_KROGAN = "Krogan et al. 2006, Nature 440:637"
_COLLINS = "Collins et al. 2007, Mol. Cell. Proteomics 6:439"


@dataclass(frozen=True)
class Conversion:
    """How a download becomes the file: the download's own checksum, and what rewrites it."""

    sha256: str
    write: Callable[[Path, Path], None]


@dataclass(frozen=True)
class PublicFile:
    """`holds` is the kind to register it as, and `address` is owner/repository/commit/path."""

    name: str
    holds: str
    credit: str
    address: str
    sha256: str
    conversion: Conversion | None = None

    @property
    def repository(self) -> str:
        return "/".join(self.address.split("/")[:2])


def dpim_as_text(source: Path, target: Path) -> None:
    import rdata

    pairs = rdata.read_rda(source)["DPiM"]["interactions"]
    pairs.to_csv(target, sep="\t", index=False, lineterminator="\n")


FILES = (
    PublicFile(
        "yeast/gavin2006_purifications.txt",
        "purifications",
        _GAVIN,
        f"{_PROCOPE}/purifications/gavin_raw.txt",
        "f298f761f3901edb198f28c294ac2779c3c60daa87fd39b1d7b9a972a96ba98f",
    ),
    PublicFile(
        "yeast/gavin2006_sai.txt.gz",
        "network",
        _GAVIN,
        f"{_PROCOPE}/scores/socios.txt.gz",
        "55883beddfcd0dc362a487a8f5fda4a8ef8d273a6fd377159c9053e5310399f1",
    ),
    PublicFile(
        "yeast/gavin2006_pe.txt.gz",
        "network",
        _COLLINS,
        f"{_PROCOPE}/scores/pe_gavin.txt.gz",
        "e6ab2daf00cd054ce9d5e1ccfc25503069c63e99af337a14fc7820efdf3b3ce4",
    ),
    PublicFile(
        "yeast/gavin2006_complexes.txt",
        "prediction",
        _GAVIN,
        f"{_PROCOPE}/complexes/gavin_all.txt",
        "fd94c2db4dd28f9261d431883f938fcb6ba129253fee982a5b1403121b874386",
    ),
    PublicFile(
        "yeast/krogan2006_highconf_purifications.txt",
        "purifications",
        _KROGAN,
        f"{_PROCOPE}/purifications/krogan_highconf.txt",
        "aa3b279392df07d9850edc3ca03c29186741ebbe98b3873b538e2251456487e4",
    ),
    PublicFile(
        "yeast/krogan2006_pe.txt.gz",
        "network",
        _COLLINS,
        f"{_PROCOPE}/scores/pe_krogan.txt.gz",
        "962a2a321fa929971ea4acc163882ef7fccd1507ea2c4605dec4479e36c0281d",
    ),
    PublicFile(
        "yeast/krogan2006_complexes.txt",
        "prediction",
        _KROGAN,
        f"{_PROCOPE}/complexes/krogan_complexes.txt",
        "fbe49c72d7098d780bf0aafe9f0f70d974f35ebd99bb6bcbafd673df00a316a8",
    ),
    PublicFile(
        "yeast/cyc2008.txt",
        "reference",
        "Pu et al. 2009, Nucleic Acids Res. 37:825",
        "wasineer-dev/braid/4eed27a40331ac5fe2f84f80b59db7695eb6fb60/"
        "compare_clusters/CYC2008_complex.txt",
        "cdd17db9c04f969d3e16259e573415d7f7433e6acb42ee8067864813b61ffbd6",
    ),
    PublicFile(
        "yeast/SGD_features.tab",
        "aliases",
        "Saccharomyces Genome Database",
        "barrypyoung/balony/043c96e28f1e05ea3eaa3340eda414cd7d5a1421/SGD_features.tab",
        "82f2de688b4304ce992b92b378a400f2774a77f7d138fd642c4c6453f2fb14c3",
    ),
    PublicFile(
        "fly/dpim2011_hgscore.tsv",
        "network",
        "Guruharsha et al. 2011, Cell 147:690",
        "bioc/DmelSGI/c6ef08ec4383e74e7ef7f5b807d8bd51f36f36b1/data/DPiM.rda",
        "ce7e957bbf2aea46cc2fc6dfd11035aee75df76f21635d6a46ef378ecd41dae6",
        Conversion(
            "a3b7f3c24b45d7a9550ad928d6f5e46de00c806279c10d84661552f52e2203dc", dpim_as_text
        ),
    ),
    PublicFile(
        "fly/complexportal_7227.tsv",
        "reference",
        "Complex Portal, EMBL-EBI",
        "JavieraQuirozO/D3mel/b2be82d9b5424e71aa535f4880711c0a1ce1066d/"
        "D3mel/utilities/ExtraData/7227.tsv",
        "d5c95e5eff1c74677538ac959b2679d5b26a1831d1399dc2f75db6cafed68d48",
    ),
    PublicFile(
        "fly/flybase_uniprot.txt",
        "aliases",
        "FlyBase and UniProt",
        "annaritz/fly-interactome/829c86400a932de2f32b91615df5333abde0de2b/"
        "interactome/nodes-flybase.txt",
        "a4f678c20a291230467ab0a4cb064291da7aa14e08dea880aef6b6e667b80887",
    ),
)


def fetch(folder: Path, files: Sequence[PublicFile], mirror: str | None) -> pd.DataFrame:
    """Download the files that the folder lacks, and list all with their credits."""
    mirror = mirror or GITHUB
    if not mirror.startswith(("http://", "https://")):
        raise CopurifyError(f"{mirror!r} cannot be a mirror. Give an http:// or https:// address.")
    for file in files:
        path = folder / file.name
        # Downloads appear whole or not at all, so a file that differs holds somebody's changes.
        if path.exists() and hashlib.sha256(path.read_bytes()).hexdigest() != file.sha256:
            raise CopurifyError(
                f"{path} is not the published file. Move or delete it, or name another folder."
            )
    missing = [file for file in files if not (folder / file.name).exists()]
    with progress.bar("Fetching public data", len(missing)) as advance:
        for file in missing:
            _download(file, f"{mirror.rstrip('/')}/{file.address}", folder / file.name)
            progress.log.info("Fetched %s.", folder / file.name)
            advance(1)
    rows = [(str(folder / file.name), file.holds, file.credit, file.repository) for file in files]
    return pd.DataFrame(rows, columns=["file", "holds", "credit", "repository"])


def _download(file: PublicFile, url: str, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    if file.conversion is None:
        _retrieve(url, file.sha256, path)
        return
    with drafted(path) as draft:
        original = draft.with_name(Path(file.address).name)
        _retrieve(url, file.conversion.sha256, original)
        file.conversion.write(original, draft)


def _retrieve(url: str, sha256: str, path: Path) -> None:
    """Pooch gives the file its name only once all of it is there, with the right checksum."""
    import pooch
    from requests import RequestException

    pooch.get_logger().setLevel("WARNING")
    try:
        pooch.retrieve(url, f"sha256:{sha256}", fname=path.name, path=path.parent)
    except RequestException as error:
        answer = error.response
        why = type(error).__name__ if answer is None else f"HTTP {answer.status_code}"
        raise CopurifyError(
            f"Could not download {url} ({why}). Check the connection and run it again, which keeps "
            "the files that are complete, or name another server with --mirror."
        ) from None
    except ValueError:
        raise CopurifyError(
            f"What came from {url} has the wrong checksum, and was not kept. Run it again, or "
            "name another server with --mirror."
        ) from None
