"""The Django app that owns the tables."""

from django.apps import AppConfig


class StorageConfig(AppConfig):
    name = "warroom.storage"
    # Table names and the record of migrations begin with the label, so it must never change.
    label = "campaigns"
