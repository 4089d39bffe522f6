"""Responses that a browser saves as a file."""

from collections.abc import Mapping

from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from warroom.engine.refusal import Missing
from warroom.formats.sheets import Rows, as_csv, as_xlsx

_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


def attachment(name: str, extension: str, content: bytes, content_type: str) -> HttpResponse:
    disposition = content_disposition_header(True, f"{slugify(name, allow_unicode=True) or 'warroom'}.{extension}")
    return HttpResponse(content, content_type, headers={"Content-Disposition": disposition})


def as_sheets(name: str, sheets: Mapping[str, Rows], kind: str) -> HttpResponse:
    if kind == "xlsx":
        return attachment(name, kind, as_xlsx(sheets), _XLSX)
    if kind != "csv" or len(sheets) != 1:
        raise Missing("A sheet comes as CSV or XLSX, and all of them together only as XLSX.")
    return attachment(name, kind, as_csv(*sheets.values()), "text/csv; charset=utf-8")
