import pytest

from game.ui.kit import STAGE, Scroller


@pytest.mark.parametrize(
    ("count", "paged", "views"),
    [
        (0, False, [""]),
        (3, False, ["abc"]),
        (5, False, ["abc", "bcd", "cde"]),
        (0, True, [""]),
        (6, True, ["abc", "def"]),
        (7, True, ["abc", "def", "g"]),
    ],
)
def test_the_arrows_lead_through_the_whole_list_and_no_further(count, paged, views):
    scroller = Scroller(3, lambda: count, paged)
    scroller.scroll(-5)
    for view in views:
        assert "".join(item for item, _ in scroller.placed("abcdefg", [STAGE] * 3)) == view
        enabled = [arrow.enabled for arrow in scroller.arrows("list", STAGE)]
        assert enabled == ([view != views[0], view != views[-1]] if len(views) > 1 else [])
        scroller.scroll(1)
    assert (scroller.step + 1, scroller.steps) == (len(views), len(views))


@pytest.mark.parametrize(("paged", "firsts"), [(False, [0, 1, 5, 5, 4]), (True, [0, 3, 6, 3, 3])])
def test_an_item_is_revealed_by_the_shortest_move(paged, firsts):
    scroller = Scroller(3, lambda: 8, paged)
    for index, first in zip((2, 3, 7, 5, 4), firsts, strict=True):
        scroller.reveal(index)
        assert scroller.shown.start == first


def test_the_view_stays_within_a_list_that_shrinks():
    items = list(range(9))
    scroller = Scroller(3, lambda: len(items))
    scroller.scroll(99)
    del items[5:]
    assert scroller.shown == range(2, 5)
    scroller.scroll(-1)
    assert scroller.shown == range(1, 4)
