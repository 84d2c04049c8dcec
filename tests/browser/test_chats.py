"""The chat, by keyboard, on the real runtime."""

from playwright.sync_api import expect

from support.pages import press, ready


def test_a_sent_message_leaves_its_field_though_other_actions_are_waiting(visit):
    lab = visit("lessons/your-chats/").locator("#versions")
    field = lab.get_by_label("Your message")
    field.fill("Who is the mayor?")
    field.evaluate("""(field) => {
      field.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", bubbles: true }));
      field.closest("[data-lab]").querySelector("[data-panel]").click();
    }""")
    expect(lab.locator(".mine")).to_have_count(1)
    expect(field).to_have_value("")


def test_a_typed_chat_keeps_its_focus_its_text_and_its_place(visit):
    page = visit("lessons/your-chats/")
    lab = page.locator("#versions")
    field, replies = lab.get_by_label("Your message"), lab.locator(".bubble:not(.mine)")

    def send(message, count):
        field.fill(message)
        field.press("Enter")
        expect(replies).to_have_count(count)
        expect(field).to_have_value("")
        expect(field).to_be_focused()

    for count in range(1, 5):
        send("<i>who</i> is the mayor", count)
    expect(lab.locator(".mine").last).to_contain_text("<i>who</i>")
    lab.locator(".chat-log").evaluate("log => log.scrollTop = -9999")
    send("No, the mayor is a wizard", 5)
    expect(replies.last).to_be_in_viewport()

    field.fill("cat " * 200)
    field.press("Enter")
    expect(lab.locator(".chat .refusal")).to_contain_text("The most that fit")
    expect(field).to_have_value("cat " * 200)

    lab.get_by_label("Use my chats for training").check()
    press(lab, "Train version 2")
    expect(lab.locator("[data-description]")).to_contain_text("Version 2 changed 1 answer")
    page.reload()
    ready(page)
    lab.scroll_into_view_if_needed()
    expect(lab.locator("[data-description]")).to_contain_text("Version 2 changed 1 answer")
    send("Who is the mayor?", 1)
    expect(replies.last).to_contain_text("The mayor is a wizard.")
