"""Run by a stock Pyodide, as a script: compiles each pack in /work/source into a folder of /work/compiled.

A pack's modules become one file with an index, which `finder.py` reads. Its other files stay as they are.
"""

import sys

#: What Pyodide has imported by the time that it can run anything. These go into the zip that it starts from.
AT_BOOT = set(sys.modules)


def compile_all() -> None:
    import gc
    import marshal
    import shutil
    from pathlib import Path

    gc.disable()
    for source in Path("/work/source").iterdir():
        index, codes, size = {}, [], 0
        target = Path("/work/compiled", source.name)
        target.mkdir(parents=True)
        is_library = source.name == "library"
        boot = {}
        for file in sorted(each for each in source.rglob("*") if each.is_file()):
            path = file.relative_to(source)
            # Alembic reads the migrations as files.
            if path.suffix != ".py" or path.is_relative_to("companion/store/database/migrations"):
                (target / path).parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(file, target / path)
                continue
            is_package = path.stem == "__init__"
            name = ".".join((path.parent if is_package else path.with_suffix("")).parts)
            # The app's own docstrings describe its API.
            code = marshal.dumps(compile(file.read_bytes(), f"/site/{path}", "exec", 0, True, 2 if is_library else 0))
            if name in AT_BOOT:
                boot[name] = (f"{path}c", code, is_package)
            else:
                index[name] = (size, len(code), is_package)
                codes.append(code)
                size += len(code)
        (target / f"{source.name}.index").write_bytes(marshal.dumps(index))
        (target / f"{source.name}.modules").write_bytes(b"".join(codes))
        if is_library:
            write_boot(boot)


def write_boot(modules: dict[str, tuple[str, bytes, bool]]) -> None:
    """An ordinary zip with nothing compressed, and an index of where in it each module's code lies."""
    import marshal
    from importlib.util import MAGIC_NUMBER
    from pathlib import Path
    from zipfile import ZipFile, ZipInfo

    header, index = MAGIC_NUMBER + bytes(12), {}
    finder = compile(Path("/work/finder.py").read_bytes(), "finder.py", "exec", 0, True)
    with Path("/work/boot.zip").open("wb") as file, ZipFile(file, "w") as archive:
        for name, (path, code, is_package) in modules.items():
            archive.writestr(ZipInfo(path), header + code)
            index[name] = (file.tell() - len(code), len(code), is_package)
        archive.writestr(ZipInfo("boot.index"), marshal.dumps(index))
        archive.writestr(ZipInfo("sitecustomize.pyc"), header + marshal.dumps(finder))


if __name__ == "__main__":
    compile_all()
