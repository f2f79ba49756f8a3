"""Paths and streams to documents."""

from dsdr_cli.read.paths import read_documents

__all__ = ["read_documents"]
