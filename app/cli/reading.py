"""What the commands that read papers share."""

from typing import Annotated

import typer

SOME_FILES_FAILED = 3
"""The exit status when the other files were read. With none read it is 1, as for any error."""

GrobidOption = Annotated[
    str | None, typer.Option(metavar="URL", help="Have this GROBID server read the PDFs.")
]
JobsOption = Annotated[
    int | None, typer.Option(min=1, help="Processes to read with.", show_default="one per core")
]
SchedulerOption = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Read and score on this Dask cluster.")
]
