"""The jars that the server needs, each fetched or built once into the cache."""

import hashlib
import shutil
from collections.abc import Callable
from pathlib import Path

from filelock import FileLock

from citeweight.errors import DatabaseError
from citeweight.graph.local.toolchain import Progress, Toolchain

NEO4J_VERSION = "5.26.30"
PLUGIN_JAR = "citeweight.jar"

_BROWSER_VERSION = "5.24.0"
_COPY_DEPENDENCIES = "org.apache.maven.plugins:maven-dependency-plugin:3.6.1:copy-dependencies"
_DISTRIBUTION = Path(__file__).with_name("distribution.xml")
_PROCEDURES = Path(__file__).parents[1] / "procedures"


class Artifacts:
    def __init__(self, cache: Path, progress: Progress) -> None:
        self._cache = cache
        self._progress = progress
        self.toolchain = Toolchain(cache, progress)

    def server(self) -> Path:
        """The folder of Neo4j's jars."""
        return self._download("org.neo4j", "neo4j", NEO4J_VERSION, transitive=True)

    def browser(self) -> Path:
        return self._download(
            "org.neo4j.client", "neo4j-browser", _BROWSER_VERSION, transitive=False
        )

    def plugin(self) -> Path:
        """The jar of the procedures."""
        sources = _plugin_sources()

        def build(project: Path, output: Path) -> None:
            self._progress("Building the citeweight procedures")
            for name, content in sources.items():
                (project / name).parent.mkdir(parents=True, exist_ok=True)
                (project / name).write_bytes(content)
            self.toolchain.maven(project, ["-Dmaven.test.skip", "package"], "build the procedures")
            next((project / "target").glob("*.jar")).rename(output / PLUGIN_JAR)

        return self._once(f"procedures-{_digest(sources)}", build) / PLUGIN_JAR

    def _download(self, group: str, artifact: str, version: str, *, transitive: bool) -> Path:
        def fetch(project: Path, output: Path) -> None:
            self._progress(f"Downloading {artifact} {version} into {self._cache} (once)")
            shutil.copyfile(_DISTRIBUTION, project / "pom.xml")
            arguments = [
                f"-Dpart.group={group}",
                f"-Dpart.artifact={artifact}",
                f"-Dpart.version={version}",
                f"-DexcludeTransitive={not transitive}",
                f"-DoutputDirectory={output.name}",
                "-DincludeScope=runtime",
                _COPY_DEPENDENCIES,
            ]
            self.toolchain.maven(project, arguments, f"download {artifact} {version}")

        return self._once(f"{artifact}-{version}", fetch)

    def _once(self, name: str, make: Callable[[Path, Path], None]) -> Path:
        """The cache's folder `name`, which appears whole or not at all."""
        folder = self._cache / name
        if folder.exists():
            return folder
        try:
            self._cache.mkdir(parents=True, exist_ok=True)
            with FileLock(self._cache / "build.lock"):
                if not folder.exists():
                    project = self._cache / "build"
                    shutil.rmtree(project, ignore_errors=True)
                    output = project / "output"
                    output.mkdir(parents=True)
                    make(project, output)
                    output.rename(folder)
                    shutil.rmtree(project)
        except OSError as error:
            raise DatabaseError(f"{error.filename or self._cache}: {error.strerror}") from error
        return folder


def plugin_digest() -> str:
    """Changes whenever the procedures' sources do."""
    return _digest(_plugin_sources())


def _plugin_sources() -> dict[str, bytes]:
    paths = [_PROCEDURES / "pom.xml", *sorted((_PROCEDURES / "src" / "main").rglob("*"))]
    return {
        path.relative_to(_PROCEDURES).as_posix(): path.read_bytes()
        for path in paths
        if path.is_file()
    }


def _digest(sources: dict[str, bytes]) -> str:
    return hashlib.sha256(repr(sources).encode()).hexdigest()[:16]
