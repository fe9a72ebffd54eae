"""Forms as a page drew them, to be filled in and sent at any later time, as often as a test likes."""

from dataclasses import dataclass, field
from html.parser import HTMLParser

from werkzeug.datastructures import MultiDict


@dataclass
class Form:
    """A form's address, fields and buttons, with the client that sends the form."""

    client: object
    action: str
    fields: MultiDict = field(default_factory=MultiDict)
    #: Each button's text, and the name and value that it sends.
    buttons: list = field(default_factory=list)

    def fill(self, values):
        for name, value in values.items():
            self.fields.setlist(name, value if isinstance(value, list) else [value])
        return self

    def send(self, button=None, **options):
        """Send the form, as if the button whose text contains `button` had been pressed."""
        data = self.fields.copy()
        if button:
            data.update(next(sends for text, sends in self.buttons if button in text))
        return self.client.post(self.action, data=data, **options)

    def send_and_lose_the_reply(self, button=None):
        """Send the form so that the server does its work, but not even the reply's cookies reach the phone."""
        names = ("companion_keys", "companion_session")
        before = {name: self.client.get_cookie(name) for name in names}
        self.send(button)
        for name, cookie in before.items():
            self.client.set_cookie(name, cookie.value) if cookie else self.client.delete_cookie(name)


class _Forms(HTMLParser):
    def __init__(self, client, path):
        super().__init__()
        self.client, self.path, self.forms = client, path, []
        self.form = self.button = self.select = None

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        name, kind = attrs.get("name"), attrs.get("type")
        if tag == "form":
            self.form = Form(self.client, attrs.get("action") or self.path)
            self.forms.append(self.form)
        elif self.form is None or "disabled" in attrs:
            return
        elif tag == "button":
            self.button = [attrs.get("aria-label", ""), {name: attrs.get("value", "")} if name else {}]
            self.form.buttons.append(self.button)
        elif tag == "select":
            self.select = name
        elif tag == "option" and ("selected" in attrs or self.select not in self.form.fields):
            self.form.fields[self.select] = attrs["value"]
        elif tag == "input" and name and kind != "file" and (kind not in ("radio", "checkbox") or "checked" in attrs):
            self.form.fields.add(name, attrs.get("value", "on" if kind == "checkbox" else ""))

    def handle_data(self, data):
        if self.button:
            self.button[0] += data

    def handle_endtag(self, tag):
        if tag == "button":
            self.button = None
        elif tag == "form":
            self.form = None


def form_in(phone, answer, button):
    """Find the form in an answer that has a button with this text. None if there is no such form."""
    page = _Forms(phone.client, answer.request.path)
    page.feed(answer.text)
    return next((form for form in page.forms if any(button in text for text, _ in form.buttons)), None)


def form_at(phone, path, button):
    """Open a page, and find the form that has a button with this text."""
    return form_in(phone, phone.get(path), button)
