"""Hypothesis strategies that spoil a sound file, as bytes or as structure."""

import copy

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

WORDS = [
    *["", " ", "-", "0", "-1", "1.5", "33", "1e9", "9" * 20, "9" * 5000, "x" * 5000, "²", "٣"],
    *["none", "true", "unseen", "()", "(", "p0", "p1", "p2", "p9", "human", "random", "a,,b"],
    *["../a", "~a", "~\0", "/dev/null", "a.py", "a.xlsx", "a.tale", "talespin:cards/..", "<<"],
    *["\0", "\n", "\r", "\ud800", "\x1b[2J", "\u2028", "\u202e", "[red]", "{who}", '"', "\\"],
    *["=1+1", "__class__", "box", "box.1", "set_up", "active", "ß", "İ", "“", "#"],
]
BYTES = [
    *[bytes([each]) for each in b"\0\t\n\r \"#%&'*,-/:;<>?[\\]{|}!=09\x1a\x1b\x85\xc3\xff"],
    *[b": ", b"- ", b"\n  ", b"\n\t", b"&a ", b"*a", b"<<: ", b"\n---\n", b"\\u0000", b"\\ud800"],
    *[b"\\U00110000", b"null", b"1e999", b"\xef\xbb\xbf", b"\xff\xfe", "“".encode(), b"```"],
]


def fuzzed(strategy, quick, long):
    """Makes a test of `check(folder, spoilt)`: the same few cases always, and many with --long."""

    def make(check):
        @pytest.mark.parametrize("count", [quick, pytest.param(long, marks=pytest.mark.long)])
        def test(folder, count):
            @settings(
                max_examples=count,
                deadline=None,
                derandomize=True,
                database=None,
                suppress_health_check=list(HealthCheck),
            )
            @given(st.data())
            def run(data):
                check(folder, data.draw(strategy))

            run()

        return test

    return make


@st.composite
def spoilt_bytes(draw, content, within=None):
    """A few slips and cuts, in its first `within` bytes."""
    for _ in range(draw(st.integers(1, 3))):
        places = st.sampled_from(range(min(within or len(content), len(content)) + 1))
        at, start = draw(places), draw(places)
        new = draw(st.sampled_from([b"", content[start : start + 20], *BYTES]))
        lost = draw(st.sampled_from([0, 0, 0, 1, 1, 1, 4, 30, len(content)]))
        content = content[:at] + new + content[at + lost :]
    return content


def _places(data):
    """Each container and a key in it, down to any list of script lines."""
    for key in list(data) if isinstance(data, dict) else range(len(data)):
        yield data, key
        if isinstance(data[key], dict | list) and key != "lines":
            yield from _places(data[key])


@st.composite
def spoilt_data(draw, data, strays=(None, True, -1, 0, 7, 10**30, 1.5, [], {}, [[]], [{}])):
    """With values lost, repeated, renamed or swapped, for awkward ones or for its own."""
    data = copy.deepcopy(data)
    own = [copy.deepcopy(holder[key]) for holder, key in _places(data)]
    names = sorted({key for _, key in _places(data) if isinstance(key, str)})
    words = st.sampled_from([*WORDS, *names])
    if not any(isinstance(each, list | dict) for each in strays):
        own = [each for each in own if isinstance(each, str)]
    values = st.one_of(words, st.sampled_from(own), st.sampled_from(strays))
    for _ in range(draw(st.integers(1, 3))):
        if not (places := list(_places(data))):
            break
        holder, key = places[draw(st.sampled_from(range(len(places))))]
        how = draw(st.sampled_from(["swap", "swap", "swap", "lose", "repeat"]))
        if how == "swap":
            holder[key] = copy.deepcopy(draw(values))
        elif how == "lose":
            del holder[key]
        else:
            if isinstance(holder, list):
                holder.insert(key, copy.deepcopy(holder[key]))
            else:
                holder[draw(words)] = copy.deepcopy(holder[key])
    return data
