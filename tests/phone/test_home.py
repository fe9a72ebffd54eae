"""Home may come from a drawing that the last launch made, and never passes old totals off as the present ones."""

from playwright.sync_api import expect

from tests.support import table
from tests.support.phone_site import LAUNCH, confirmed, enter, follow, in_folder, pages_are_drawn

#: Keeps the page's messages from its engine until `release()`.
HOLD_THE_ENGINE = """
const post = Worker.prototype.postMessage, held = [];
Worker.prototype.postMessage = function (...message) { held.push(() => post.apply(this, message)); };
window.release = () => { Worker.prototype.postMessage = post; held.forEach((send) => send()); };
"""


def test_a_round_saved_just_before_the_page_was_closed_reaches_home(phone, circle, host):
    game = circle.start("plain", "Anna", "Bruno")
    circle.play(game, points=[3, 1])
    follow(phone, f"/games/{game}")
    pages_are_drawn(phone)
    phone.evaluate(f"() => {{ {HOLD_THE_ENGINE} }}")
    enter(phone, 10, 20)
    phone.add_init_script(HOLD_THE_ENGINE)
    phone.launch(host.address)

    totals = phone.locator(".in-play .standing b")
    expect(phone.get_by_role("link", name="A round is waiting to be saved")).to_be_visible()
    expect(totals.first).to_be_hidden()
    phone.evaluate("release()")
    expect(totals).to_have_text(["13", "21"], timeout=LAUNCH)
    expect(totals.first).to_be_visible()


def test_home_shows_what_another_tab_has_saved_when_it_is_looked_at_again(phone, circle, host):
    game = circle.start("plain", "Anna", "Bruno")
    follow(phone, "/")
    other = table.open_sheet(in_folder(phone.context.new_page(), host.address), game)
    enter(other, 10, 20)
    confirmed(other, 1)
    other.close()
    phone.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(phone.locator(".in-play .standing b")).to_have_text(["10", "20"])
