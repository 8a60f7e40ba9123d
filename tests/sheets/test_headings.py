"""Headings, tabs and quotation marks as people write them."""

import pytest

from support.workbooks import workbook
from talespin import text


def summary(game):
    return [(x["name"], x["kind"], x["copies"]) for x in text.describe_cards(game)]


def said(game):
    return "\n".join(each.message for each in game.warnings)


@pytest.mark.parametrize(
    "headings",
    [
        "Name,Type,Qty",
        "Card Name,Card Type,# of Copies",
        "card_name,card_kind,card_count",
        "Title,Category,Quantity",
        "CARD,Kind of card,No. of copies",
        "cardName,cardType,numCopies",
        "Card,Type,# in deck",
        "name,kind,# Copies",
    ],
)
def test_usual_headings(load, headings):
    game = load(f"{headings}\nSaw,Tool,3\n{headings}\nAxe,Tool,")
    assert summary(game) == [("Saw", "Tool", 3), ("Axe", "Tool", 1)]
    assert "column" not in said(game)


@pytest.mark.parametrize(
    ("content", "copies", "warning"),
    [
        ("name,kind,copies,Count\nSaw,Tool,2,9", 2, "`Count` is not a field"),
        ("name,kind,Type\nSaw,Tool,sharp", 1, "`Type` is not a field"),
        ("name,kind,Amount\nSaw,Tool,lots", 1, "`Amount` is not a field"),
        ("name,kind,Qty,Count\nSaw,Tool,2,9", 1, "the column `Qty` is ignored"),
        ("#,name,kind\n7,Saw,Tool", 1, "the column `#` is ignored"),
        ("name,kind,#copies\nSaw,Tool,7", 1, "the column `#copies` is ignored"),
        ("Card #,Title,Type\n7,Saw,Tool", 1, "`Card #` is not a field"),
        (",name,kind\nredo,Saw,Tool", 1, "column A: this column has no heading"),
    ],
)
def test_a_column_whose_meaning_is_not_plain_is_named(load, content, copies, warning):
    game = load(content)
    assert summary(game) == [("Saw", "Tool", copies)]
    assert warning in said(game)


def test_a_field_comes_before_a_usual_heading(cards):
    declared = '"field count: Number\namend kind Tool: fields [count]"'
    [card] = cards(f"name,kind,count,declarations\nSaw,Tool,5,{declared}")
    assert (card["count"], card["copies"]) == (5, 1)


def test_each_tab_is_read_or_named(load):
    game = load(
        workbook(
            main=[["name", "kind"], ["Saw", "Tool"]],
            more=[["Name", "Type", "Qty"], ["Axe", "Tool", 2]],
            **{"Big Rocks": [["Name", "Copies"], ["Flint", 4], ["# later"], ["Slate"]]},
            Tools=[["Name", "Weight"], ["Saw", 3]],
            Changes=[["Card", "Type"], ["Pick", "nerf"]],
            Sums=[["total", 7]],
            Notes=[["anything"]],
            blank=[],
            hidden=[["name", "kind"], ["Old", "Tool"]],
        ),
        "cards.xlsx",
    )
    assert summary(game) == [
        ("Saw", "Tool", 1),
        ("Axe", "Tool", 2),
        ("Flint", "BigRock", 4),
        ("Slate", "BigRock", 1),
    ]
    assert [each.message.partition(";")[0] for each in game.warnings] == [
        "sheet `Tools` is passed over: there is already a card `Saw`",
        "sheet `Changes` is passed over: most of its rows have no kind of this game",
        "sheet `Sums` is passed over: no row has the headings `name` and `kind`, "
        "which go above the cards",
        "sheet `hidden` is passed over: it is hidden",
    ]


@pytest.mark.parametrize(
    "rows",
    [
        'Axe,Tool,ok,2\nSaw,Tool,"Heavy,3',
        'Axe,Tool,ok,2\nSaw,Tool,"Heavy,3\n',
        'Axe,Tool,ok,2\nSaw,Tool,"Heavy,3\nAwl,Tool,light,1\nPipe,Tool,It is 12",1',
        'Axe,Tool,ok,2\nSaw,Tool,"Heavy,3\nPipe,tool,It is 12",1',
        'Axe,Tool,ok,2\n"Saw,Tool,x,3\nPipe 12",Tool,y,1',
    ],
)
def test_a_quote_that_swallows_cells_is_an_error_at_its_row(faults, rows):
    [fault] = faults(f"name,kind,flavour,copies\n{rows}")
    assert (fault.line, 'opens a cell with "' in fault.message) == (3, True)


@pytest.mark.parametrize(
    ("content", "flavours"),
    [
        ('A\tTool\t"Oh, no!" she sighed.\nB\tTool\t"Go."', ['"Oh, no!" she sighed.', '"Go."']),
        ('A\tTool\t"Oh, no"\nB\tTool\t"""Go."""', ["Oh, no", '"Go."']),
        ('A,Tool,"Oh, no!" she sighed.\n"B",Tool,"a, b"', ['"Oh, no!" she sighed.', "a, b"]),
        ('A,Tool,"One\nA saw, Tool"\nB,Tool,12" long', ["One\nA saw, Tool", '12" long']),
    ],
)
def test_quotation_marks_in_text_are_kept(cards, content, flavours):
    headings = "name\tkind\tflavour" if "\t" in content else "name,kind,flavour"
    assert [each["flavour"] for each in cards(f"{headings}\n{content}")] == flavours


@pytest.mark.parametrize("cell", ["NaN", "NA", "null", "n/a", "None"])
def test_not_applicable_is_empty(cards, cell):
    [card] = cards(f"name,kind,keywords,side,weight\nSaw,Tool,{cell},{cell},{cell}")
    assert (card["keywords"], card["side"], card["weight"]) == ([], None, 0)


def test_keywords_with_no_comma_between_them(load):
    game = load(
        "name,kind,keywords,declarations\nA,Tool,mechanic old,keyword old\nB,Tool,old salt,"
    )
    assert [x["keywords"] for x in text.describe_cards(game)] == [["mechanic", "old"], ["old_salt"]]
    assert "`old salt` is read as one new keyword" in said(game)


@pytest.mark.parametrize(
    ("row", "warned"),
    [
        ("Saw,Tool,Earn 2.,,,", True),
        ("Saw,Tool,Earn 2.,,use: earn 2,", False),
        ("Saw,Tool,Mechanic.,mechanic,,", False),
        ("Saw,BigRock,It is heavy.,,,", False),
        ('Saw,Tool,Earn 2.,,,"after earn if cause.name == ""Saw"": say ""Hi."""', False),
    ],
)
def test_text_with_no_script_gets_a_warning(load, row, warned):
    game = load(f"name,kind,text,keywords,script,declarations\n{row}")
    assert ("column C (text): this text has no effect" in said(game)) == warned


@pytest.mark.parametrize(
    ("content", "copies"),
    [
        ("name,kind,Qty\nSaw,Tool,3x\nAxe,Tool,x2", [3, 2]),
        ("name,kind,Qty\nSaw,Tool,3\nAxe,Tool,2\n,,5", [3, 2]),
        ("name,kind,# Copies\nSaw,Tool,3\nAxe,Tool,2\n,,5", [3, 2]),
        ("name,kind,Amount\nSaw,Tool,$30\nAxe,Tool,2 gold", [1, 1]),
    ],
)
def test_what_stands_under_a_usual_heading_for_copies(cards, content, copies):
    assert [each["copies"] for each in cards(content)] == copies


@pytest.mark.parametrize(
    ("title", "rows", "reason"),
    [
        ("#later", [["Name", "Type", "Weight"], ["Axe", "Tool", 1]], None),
        ("Notes", [["Name", "Type", "Weight"], ["Axe", "Tool", 1]], "its name suggests"),
        ("Old cards", [["Name", "Type", "Weight"], ["Axe", "Tool", "?"]], "its name suggests"),
        ("Tools", [["Name", "Artist"], ["Axe", "Sam"]], "none of its other columns"),
        ("Art", [["Card", "Type", "Weight"], ["saw", "Tool", 1]], "already a card `saw`"),
    ],
)
def test_a_list_beside_the_cards_adds_none(load, title, rows, reason):
    game = load(workbook(main=[["name", "kind"], ["Saw", "Tool"]], **{title: rows}), "a.xlsx")
    assert summary(game) == [("Saw", "Tool", 1)]
    assert reason in said(game) if reason else not game.warnings


@pytest.mark.parametrize(("title", "is_named"), [("# later", True), ("#2 More", False)])
def test_a_tab_of_cards_that_seems_left_out_is_named(load, title, is_named):
    tabs = {"main": [["name", "kind"], ["Saw", "Tool"]], title: [["name", "kind"], ["Axe", "Tool"]]}
    game = load(workbook(**tabs), "a.xlsx")
    assert summary(game) == [("Saw", "Tool", 1), ("Axe", "Tool", 1)]
    assert (f"sheet `{title}` is read despite its #" in said(game)) == is_named


def test_a_file_of_cards_that_seems_left_out_is_named(load, write):
    write("set/#old.csv", "name,kind\nAxe,Tool")
    assert "this file is read despite its #" in said(load(None, "set"))
    assert not load(None, "set/#old.csv").warnings


def test_a_total_is_not_a_card_of_the_kind_that_the_tab_names(faults):
    content = workbook(Tools=[["Name", "Copies"], ["Saw", 2], ["Total", 2]])
    assert [(x.line, "has no kind" in x.message) for x in faults(content, "a.xlsx")] == [(3, True)]


def test_a_sentence_that_lists_kinds_is_not_a_swallowed_row(cards, faults):
    flavour = "Bring one:\nRope, tool, or lamp."
    assert cards(f'name,kind,flavour\nSaw,Tool,"{flavour}"')[0]["flavour"] == flavour
    [fault] = faults('name, kind, flavour\nSaw, Tool, "Heavy\nPipe, Tool, 12"')
    assert 'opens a cell with "' in fault.message
