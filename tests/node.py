"""Running JavaScript under Node, on data that only Python can make."""

import json
import shutil
import subprocess

from tests.needs import require
from tests.servers import CHECKOUT


def run_module(source, given):
    """The JSON that `source` prints, run at the top of the checkout with `given` defined."""
    require(shutil.which("node"), "node")
    module = f"const given = {json.dumps(given)};\n{source}"
    command = ["node", "--input-type=module"]
    ran = subprocess.run(command, input=module, cwd=CHECKOUT, capture_output=True, encoding="utf-8")
    assert ran.returncode == 0, ran.stderr
    return json.loads(ran.stdout)
