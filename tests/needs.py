"""What a test does when this machine lacks a program: it is skipped, or in CI it fails."""

import os

import pytest


def require(present, what):
    if not present:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {what}")
