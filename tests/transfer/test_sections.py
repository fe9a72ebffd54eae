"""An export is parsed piece by piece, and must read as it would whole."""

import json
import tracemalloc
from collections.abc import Iterator

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.rules.problems import Impossible
from companion.transfer.archive import sections
from companion.transfer.archive.unpacking import open_archive

TEXT = st.text('aè😀"\\\n]},', max_size=30)
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(-999, 999) | TEXT,
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(TEXT, inner, max_size=4),
    max_leaves=12,
)


@given(st.dictionaries(TEXT, VALUES, max_size=4), st.booleans(), st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]))
def test_any_object_reads_the_same_wherever_a_piece_ends_in_it(value, escaped, encoding):
    data = json.dumps(value, ensure_ascii=escaped, indent=1).encode(encoding)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sections, "_PIECE", 7)
        read = {
            name: list(each) if isinstance(each, Iterator) else each for name, each in sections.Sections(data, 10**6)
        }
    assert read == value


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("fault", ['{"id": 1,},\n{}]}', '{"id": "\\x"},\n{}]}', '{"id": "cut sh', "{}]} and more\n"])
def test_damage_is_reported_with_its_line(fault, encoding):
    with pytest.raises(Impossible) as refusal:
        open_archive(('{"format": 1,\r\n"players": [\r\n{},\r\n' + fault).encode(encoding))
    assert (refusal.value.code, refusal.value.facts) == ("not_json", {"line": 4})


@pytest.mark.parametrize(
    ("start", "item", "code"),
    [
        (b'"players":[', b'["ab"], ', "bad_shape"),
        (b'"games":[', b"0.5,", "bad_shape"),
        (b'"other":[', b"0.5,", "bad_shape"),
        (b'"games":[{"changes":[', b'"abcdefghijklmnopqrstuvwxyz",', "part_too_large"),
        (b'"players":[', b"{},", "list_too_long"),
    ],
)
def test_a_huge_file_of_rubbish_is_refused_in_less_memory_than_its_size(start, item, code):
    data = b'{"format":1,' + start + item * (40_000_000 // len(item))
    tracemalloc.start()
    with pytest.raises(Impossible) as refusal:
        open_archive(data)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (refusal.value.code, peak < len(data)) == (code, True)
