import pytest

import talespin
from talespin import limits
from talespin.loading import files


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("talespn", "there is no card set `talespn`; did you mean `talespin`?"),
        ("cards.cvs", "did you mean `cards.csv`?"),
        ("results", "there are no .tale files, or sheets with `name` and `kind` columns, in"),
        ("picture.tale", "this is not a text file"),
    ],
)
def test_what_is_not_a_card_set_is_refused(run, write, name, message):
    write("cards.csv", "name,kind")
    write("results/wins.csv", "seat,wins")
    write("picture.tale", "").write_bytes(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + b"x" * 40)
    ran = run("cards", "--base", name)
    assert ran.status == 1
    assert message in ran.err


def test_a_file_that_cannot_be_read_is_refused(write, tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", 2**20)
    for path, message in [
        (tmp_path / "gone.tale", "there is no file"),
        (tmp_path, "cannot read"),
        (write("big.tale", "#" * 2**21), "past the limit of 1 MB"),
    ]:
        with pytest.raises(talespin.TalespinError, match=message):
            files.read_source(path)
