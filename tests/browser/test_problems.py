from playwright.sync_api import expect

from tests.browser.acting import box


def test_a_mistake_below_the_fold_is_brought_into_view_and_its_field_stays(visit):
    page = visit("program", width=390)
    page.set_viewport_size({"width": 390, "height": 560})
    editor = box(page, "AnyDice program")
    editor.fill("output 3d6 +* 2")
    expect(page.get_by_test_id("stAlertContentError")).to_be_in_viewport(ratio=1)
    expect(editor).to_be_in_viewport(ratio=1)
