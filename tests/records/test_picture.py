"""The result picture and the chart, for large totals, long names and eight sides."""

import re

LONG = ["Maria Grazia Esposito", "Gianbattista", "Massimiliano", "Pierfrancesco", "Zio Gennaro", "Elisabetta"]


def test_a_four_digit_winner_is_as_large_as_the_loser(circle, owner):
    game = circle.start("plain", "Anna", "Bruno", preset="burraco")
    circle.play(game, points=[2005, 250])
    picture = owner.get(f"/games/{game}/result.svg").text
    assert re.findall(r'font-size="(\d+)" font-weight="700" text-anchor="end">(\d+)<', picture) == [
        ("24", "2005"),
        ("24", "250"),
    ]


def test_the_chart_and_the_print_shorten_names_as_the_sheet_does(circle, owner):
    game = circle.start("plain", *LONG)
    circle.play(game, points=[1, 2, 3, 4, 5, 6])
    on_the_sheet = re.findall(
        r'<th scope="col" class="s\d who"><span class="names"><span>([^<]+)', owner.get(f"/games/{game}").text
    )
    drawn = re.findall(r'font-weight="700">([^<\d]+)</text>', owner.get(f"/games/{game}/result").text)
    assert "Massimili." in on_the_sheet
    assert drawn == on_the_sheet * 2


def test_eight_pairs_each_have_a_mark_a_colour_and_a_label_inside_the_chart(circle, owner):
    game = circle.start("plain", *(f"A{side}+B{side}" for side in range(8)))
    circle.play(game, points=[0] * 8)
    picture = owner.get(f"/games/{game}/result.svg").text
    assert len(set(re.findall(r'<symbol id="(mark-\d)"', picture))) == 8
    assert len(set(re.findall(r'class="who s\d" color="(#\w+)"', picture))) == 8
    heights = sorted(map(int, re.findall(r'y="(\d+)" font-weight="700">[AB]\d<', picture)))
    assert len(heights) == 16
    assert heights[-1] < int(re.search(r'y="(\d+)" text-anchor="end">round<', picture)[1])
