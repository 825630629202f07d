"""A spreadsheet's owner gets a readable tree, its score and its picture on the first page."""

from playwright.sync_api import expect

from tests.data.customers import customers


def test_one_click_gives_a_small_tree_with_its_score_and_picture(visit):
    visitor = visit("/")
    page = visitor.page
    visitor.upload("customers.csv", customers())
    expect(page.get_by_test_id("summary")).to_contain_text("Not used: “Remarks”")

    with visitor.rerun():
        page.get_by_role("button", name="Make it readable").click()
    expect(visitor.nodes).to_have_count(3)
    expect(visitor.node(0)).to_contain_text("Bill")
    verdict = page.get_by_test_id("verdict").inner_text()
    with page.expect_download() as download:
        page.get_by_role("button", name="PNG, for a slide").click()
    assert download.value.path().read_bytes().startswith(b"\x89PNG")

    visitor.go_to("Predict")
    with visitor.rerun():
        visitor.choose("Scores")
    tree, baseline = (row[2] for row in visitor.table("scores"))
    assert f"right for {tree} of the 90 rows" in verdict
    assert verdict.endswith(f"right for {baseline}.")
