from bot.cli import main
from tests.tournaments.structures.sheets import PLAIN


def test_a_sheet_is_printed_in_its_plain_form(tmp_path, capsys):
    path = tmp_path / "club.csv"
    path.write_text("Club night\n\n" + PLAIN.replace(",", ";").lower(), encoding="utf-16")
    assert main(["structure", str(path)]) == 0
    assert capsys.readouterr() == (PLAIN, "")


def test_a_bad_or_missing_sheet_prints_only_the_reason(tmp_path, capsys):
    path = tmp_path / "club.csv"
    assert main(["structure", str(path)]) == 1
    assert "Cannot read" in capsys.readouterr().err
    path.write_text(PLAIN.replace("1500", "lots"))
    assert main(["structure", str(path)]) == 1
    out, err = capsys.readouterr()
    assert not out and "Row 3: Big bet `lots`" in err


def test_a_question_names_the_flag_that_answers_it(tmp_path, capsys):
    path = tmp_path / "club.csv"
    path.write_text("Ante,Opener,Limits\n25,50,200/400\nBreak\n100,200,600/1200\n")
    command = ["structure", str(path)]
    for hint, flag in [
        ("--answer bring-in=B", "--answer=bring-in=B"),
        ("--minutes N", "--minutes=15"),
        ("--break-minutes N", "--break-minutes=5"),
    ]:
        assert main(command) == 1
        out, err = capsys.readouterr()
        assert not out and hint in err
        command.append(flag)
    assert main(command) == 0
    assert capsys.readouterr().out.splitlines()[1:] == [
        "1,25,50,200,400,15",
        "Break,,,,,5",
        "2,100,200,600,1200,15",
    ]
