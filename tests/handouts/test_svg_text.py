"""How a line of text is divided among the elements of an SVG."""

from xml.etree import ElementTree

import pytest


@pytest.mark.parametrize("name", ["תל אביב", "חיפה 2", "כביש 1.5 צפון"])
def test_the_words_of_a_right_to_left_name_share_one_element(cli, file, tmp_path, name):
    cli("render", file("a.csv", f"from,to,cost\n{name},Arad,1\n"), "-o", tmp_path / "a.svg")
    elements = ElementTree.parse(tmp_path / "a.svg").iter("{http://www.w3.org/2000/svg}text")
    assert {each.text for each in elements if each.get("direction") == "rtl"} == {name}
