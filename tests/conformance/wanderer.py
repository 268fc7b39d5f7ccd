"""Someone who presses whatever their page offers, in any game."""

import json
from urllib.parse import urlencode, urljoin

from selectolax.lexbor import LexborHTMLParser

TYPED = "<b>=1+1 @everyone {체력}"
# These end the walk for somebody, rather than move it on.
LEFT_ALONE = {"remove_member", "set_gm", "delete_character", "leave", "archive_campaign", "delete_campaign"}
LEFT_ALONE.add("hand_over")  # which gives a private note away, as it should


def form_around(control):
    node = control
    while node and node.tag != "form":
        node = node.parent
    return node or control


class Wanderer:
    def __init__(self, person, language, chance):
        self.person, self.chance = person, chance
        self.path = person.campaign.get_absolute_url()
        self.headers = {"HX-Request": "true", "Accept-Language": language}
        self.view = "?table"
        self.received = []
        self.done = set()

    def get(self, address):
        response = self.person.browser.get(urljoin(self.path, address), headers=self.headers)
        assert response.status_code == 200, (address, response.text)
        self.received.append(response.text)
        return response

    def look(self):
        update = self.get(f"updates/{self.view}").json()
        return LexborHTMLParser("".join([*update["regions"].values(), update["log"]]))

    def step(self):
        page = self.look()
        for _depth in range(3):
            if not (control := self.pick(page)):
                return
            if "hx-get" not in control.attributes:
                break
            page = LexborHTMLParser(self.get(control.attributes["hx-get"]).text)
        if control.tag == "a":
            self.view = control.attributes["href"]
        elif "hx-post" in control.attributes:
            self.press(control, page)

    def pick(self, page):
        """Each kind of control is as likely as another, and one that has never worked is likelier."""
        kinds = {}
        for control in page.css('[hx-post], [hx-get], a[href^="?"]'):
            address = control.attributes.get("hx-post") or control.attributes.get("hx-get")
            kind = address.split("/")[1] if address else "link"
            if kind not in LEFT_ALONE and "aria-disabled" not in control.attributes:
                kinds.setdefault(kind, []).append(control)
        if not kinds:
            return None
        weights = [5 if kind == "link" else 1 if kind in self.done else 5 for kind in kinds]
        (kind,) = self.chance.choices(list(kinds), weights)
        control = self.chance.choice(kinds[kind])
        if "hx-get" in control.attributes and self.chance.random() < 0.3:
            self.done.add(kind)
        return control

    def press(self, control, page):
        given = json.loads(control.attributes.get("hx-vals") or "{}")
        if given.get("revision") == "latest":
            given["revision"] = page.css_first("[data-revision]").attributes["data-revision"]
        # As htmx does, a button sends the form around it too, unless it says what to send.
        around = control if "hx-params" in control.attributes else form_around(control)
        form = [*self.fill(around), *given.items()]
        response = self.person.browser.post(
            self.path + control.attributes["hx-post"] + self.view,
            urlencode(form, doseq=True),
            content_type="application/x-www-form-urlencoded",
            headers=self.headers,
        )
        self.received.append(response.text)
        # A form may be filled in badly, but a button sends only what the page gave it.
        allowed = (200, 409, 422, 400) if control.tag == "form" else (200, 409, 422)
        assert response.status_code in allowed, (control.html, response.text)
        if response.status_code == 200:
            self.done.add(control.attributes["hx-post"].split("/")[1])
            if then := control.attributes.get("data-then"):
                self.view = then.format_map(response.json()["result"] or {})

    def fill(self, form):
        choices = {}
        for field in form.css("input[name], textarea[name], select[name], button[name]"):
            name, kind, value = (field.attributes.get(each) or "" for each in ("name", "type", "value"))
            if field.tag == "select":
                choices[name] = [option.attributes.get("value") or "" for option in field.css("option")] or [""]
            elif kind == "radio" or field.tag == "button":
                choices.setdefault(name, []).append(value)
            elif kind == "checkbox":
                if self.chance.random() < 0.5:
                    yield name, value or "on"
            elif kind == "hidden" or value:
                yield name, value
            elif kind == "number" or field.attributes.get("inputmode") == "numeric":
                yield name, self.chance.randint(1, 4)
            elif "required" in field.attributes or self.chance.random() < 0.3:
                yield name, TYPED
        for name, values in choices.items():
            yield name, self.chance.choice(values)
