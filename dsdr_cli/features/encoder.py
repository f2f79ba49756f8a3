"""A sentence encoder, for a run that names one. Nothing here is imported otherwise."""

import logging
import os
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from dsdr_cli.arrays import Floats
from dsdr_cli.errors import InputError, UsageError

MOST_ENCODED = 10_000  # texts a run: about half a minute for a small model on two cores
_BATCH = 256
_LONGEST = 2000  # characters; encoders stop reading long before
_REMEMBERED = 30_000
_log = logging.getLogger(__name__)


class Encoder:
    """Wraps any object with `encode(list[str])`, and encodes each distinct text once."""

    def __init__(self, model: Any, name: str) -> None:
        self.name, self._model = name, model
        self._known: dict[str, Floats] = {}

    def __call__(self, texts: Sequence[str]) -> Floats:
        """Rows of unit length."""
        known = self._known if len(self._known) < _REMEMBERED else {}
        new = sorted(dict.fromkeys(text for text in texts if text not in known), key=len)
        for start in range(0, len(new), _BATCH):
            _log.info("Encoding sentence %s of %s", f"{start + 1:,}", f"{len(new):,}")
            batch = new[start : start + _BATCH]
            known.update(zip(batch, self._encode(batch), strict=True))
        self._known = known
        return np.array([known[text] for text in texts])

    def _encode(self, texts: list[str]) -> Floats:
        plain = [text[:_LONGEST].encode(errors="replace").decode() for text in texts]
        vectors = np.asarray(self._model.encode(plain), dtype=np.float32)
        if vectors.ndim != 2 or len(vectors) != len(texts) or not np.isfinite(vectors).all():
            raise InputError(f"the model {self.name} must give one row of finite numbers a text")
        unit: Floats = vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-12)
        return unit


def encoder(model: Any) -> Encoder:
    """From a model's name or folder, or from an object that encodes."""
    if isinstance(model, str | os.PathLike):
        return _load(os.fspath(model))
    return Encoder(model, type(model).__name__)


@lru_cache(maxsize=2)
def _load(name: str) -> Encoder:
    _log.info("Loading the model %s", name)
    try:
        from sentence_transformers import SentenceTransformer
        from transformers.utils import logging as library_log
    except ImportError:
        raise UsageError(
            "--model needs the extra 'models'; run pip install sentence-transformers"
        ) from None
    library_log.disable_progress_bar()
    for library in ("sentence_transformers", "huggingface_hub", "transformers"):
        logging.getLogger(library).setLevel(logging.ERROR)
    is_path = os.path.exists(name) or os.path.isabs(name) or name.startswith(".")
    try:
        model = SentenceTransformer(name, local_files_only=True, trust_remote_code=False)
    except Exception as error:  # the libraries raise many kinds
        if is_path:
            raise InputError(f"{name}: is not the folder of a sentence encoder") from error
        _log.warning("downloading the model %s from Hugging Face", name)
        try:
            model = SentenceTransformer(name, trust_remote_code=False)
        except Exception as failure:
            raise InputError(f"cannot load the model {name}: {_cause(failure)}") from failure
    return Encoder(model, name)


def _cause(error: BaseException) -> str:
    causes: list[BaseException] = [error]
    while (inner := causes[-1].__cause__ or causes[-1].__context__) and inner not in causes:
        causes.append(inner)
    statuses = {getattr(getattr(cause, "response", None), "status_code", 0) for cause in causes}
    names = " ".join(type(cause).__name__ for cause in causes)
    if "trust_remote_code" in str(error):
        return "it would run code of its own, which dsdr never allows; choose another"
    if statuses & {401, 403, 404} or "Validation" in names:
        return "Hugging Face has no public model of that name; check it, or give a folder"
    if any(sign in names for sign in ("Connect", "Offline", "Timeout", "LocalEntryNotFound")):
        return "Hugging Face cannot be reached; connect once, or give a downloaded folder"
    return " ".join(str(error).split())[:120]
