"""Remakes the card reader's runtime in `static/vendor/litert/` from npm: python -m scripts.vendor_litert

Only LiteRT's "compat" build is taken, since Safari lacks the relaxed SIMD that the others need.
"""

import gzip
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from companion.phone.build.sources import node_tool
from companion.web.shared.assets import STATIC

PACKAGES = ("@litertjs/core@2.5.3", "@litertjs/wasm-utils@2.5.3", "esbuild@0.28.2")
BUILD = "litert_wasm_compat_internal"


def runtime_files(work: Path) -> dict[str, bytes]:
    """Install the packages in the empty folder `work`, and return the runtime's files by name."""
    subprocess.run([node_tool("npm"), "install", "--prefix", work, "--ignore-scripts", *PACKAGES], check=True)
    core = work / "node_modules/@litertjs/core"

    def minified(script: str, *options: str) -> bytes:
        return subprocess.check_output(
            [node_tool("npx"), "--no", "esbuild", core / script, "--minify", *options], cwd=work
        )

    return {
        # The package is a module with a bare import, which a worker cannot load as it is.
        "litert.js": minified("dist/index.js", "--bundle", "--global-name=LiteRT"),
        f"{BUILD}.js": minified(f"wasm/{BUILD}.js", "--log-level=error"),
        f"{BUILD}.wasm": (core / f"wasm/{BUILD}.wasm").read_bytes(),
    }


def main() -> None:
    with TemporaryDirectory() as work:
        for name, data in runtime_files(Path(work)).items():
            (STATIC / f"vendor/litert/{name}.gz").write_bytes(gzip.compress(data, mtime=0))


if __name__ == "__main__":
    main()
