"""Paths, random inputs and small files that several test modules use."""

import io
import sys
import zipfile
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array

from dsdr_cli import summarize
from dsdr_cli.solvers.problem import Problem

ROOT = Path(__file__).parent.parent
SAMPLES = ROOT / "sample_docs"
FLOOD = SAMPLES / "topics" / "flood" / "documents"
GROUPS = SAMPLES / "groups"
DSDR = [sys.executable, "-m", "dsdr_cli"]

NOUNS = "mill barge quarry orchard kiln ferry beacon tannery granary foundry weir wharf".split()
VERBS = "supplies shelters floods replaces overlooks drains powers borders".split()


def texts(result):
    return [sentence.text for sentence in result.sentences]


def prose(documents, **options):
    """Every sentence of prose, which is what a large budget gives."""
    return texts(summarize(documents, words=10_000, evidence=False, order="source", **options))


def random_documents(seed, count=5, sentences=12):
    random = np.random.default_rng(seed)

    def sentence():
        things = " and the ".join(random.choice(NOUNS, random.integers(1, 6)))
        return f"The {random.choice(NOUNS)} {random.choice(VERBS)} the {things}."

    gaps = [" ", "  ", "\n\n", "\r\n\r\n"]
    return [
        "".join(sentence() + random.choice(gaps) for _ in range(random.integers(2, sentences)))
        for _ in range(count)
    ]


def random_problem(seed, n=40, d=30, picks=6, groups=1, documents=8):
    """Unit rows with a budget of `picks` sentences a group."""
    random = np.random.default_rng(seed)
    dense = random.random((n, d)) * (random.random((n, d)) < 0.2)
    dense[np.arange(n), random.integers(d, size=n)] += 0.5
    dense /= np.linalg.norm(dense, axis=1, keepdims=True)
    owners = np.arange(n) * documents // n
    ones = np.ones(n)
    return Problem(
        vectors=csr_array(dense),
        incidence=csr_array((dense > 0) * 1.0),
        targets=ones,
        prior=ones,
        focus=ones,
        prominence=ones,
        worth=random.random(d),
        candidates=ones > 0,
        lengths=random.integers(3, 15, size=n),
        costs=ones.astype(int),
        documents=owners,
        groups=owners * groups // documents,
        budgets=np.full(groups, picks),
    )


def zipped(members):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return data.getvalue()


def pdf(pages, trailer="", catalog="", page=""):
    """A PDF whose pages are lists of (x, y, type size, text), or of operators as they stand."""
    draw = "BT /F1 {2} Tf {0} {1} Td ({3}) Tj ET"
    kids = " ".join(f"{4 + 2 * k} 0 R" for k in range(len(pages)))
    objects = [
        f"<< /Type /Catalog /Pages 2 0 R {catalog}>>",
        f"<< /Type /Pages /Kids [{kids}] /Count {len(pages)} >>",
        "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>",
    ]
    for k, lines in enumerate(pages):
        stream = "\n".join(line if isinstance(line, str) else draw.format(*line) for line in lines)
        objects += [
            f"<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Contents {5 + 2 * k} 0 R"
            f" /Resources << /Font << /F1 3 0 R >> >> {page}>>",
            f"<< /Length {len(stream)} >>\nstream\n{stream}\nendstream",
        ]
    body, table = "%PDF-1.4\n", "0000000000 65535 f \n"
    for number, content in enumerate(objects, 1):
        table += f"{len(body):010} 00000 n \n"
        body += f"{number} 0 obj\n{content}\nendobj\n"
    size = len(objects) + 1
    return (
        f"{body}xref\n0 {size}\n{table}trailer\n<< /Size {size} /Root 1 0 R {trailer}>>\n"
        f"startxref\n{len(body)}\n%%EOF\n"
    ).encode()
