"""The README's pictures: a gift die turns a resisted check. scripts/screenshots runs this."""

import shutil
import tempfile
from io import BytesIO
from pathlib import Path

from PIL import Image
from playwright.sync_api import expect, sync_playwright

from tests.browser.people import Person, Table
from tests.browser.server import Server
from tests.yestersheet.shell import Shell

PICTURES = Path(__file__).parents[2] / "docs" / "pictures"
HEIGHT, GAP = 780, 24
SCRIPTS = {
    "en": ["The Ash Kingdom", "Nari", "Jun", "Mina", "Gaidon", "The candle is half gone when Gaidon rises.", "Stay."],
    "ko": [
        "재의 왕국",
        "나리",
        "준",
        "미나",
        "가이돈",
        "촛불이 반쯤 탔을 때 가이돈이 자리에서 일어납니다.",
        "잠깐만요.",
    ],
}


def picture(browser, server, language):
    title, nari, jun, mina, foe, narration, plea = SCRIPTS[language]
    speaks = {"language": language, "extra_http_headers": {"Accept-Language": language}}
    table = Table(lambda **looks: Person(browser, server, **speaks, **looks))
    gm = table.gm
    gm.do("rename_campaign", name=title)
    envoy = table.join(nari, "noble")
    friend = table.join(jun, "thief")
    table.join(mina, "warrior")
    priest = gm.do("new_npc", name=foe, stats="4", shown=True)["character"]
    gm.do("start_session")
    gm.do("say", text=narration)
    envoy.do("say", text=plea, character=envoy.character)
    friend.open(), gm.open()
    check = envoy.do("roll", character=envoy.character, skill="sway", faces=[4, 1])["id"]
    gm.do("oppose", check=check, character=priest, skill="resist", faces=[4, 5])
    friend.do("add_die", check=check, character=envoy.character, source="gift", faces=[6])

    whole = Image.new("RGB", (1280 + GAP + 390, HEIGHT), "white")
    for width, left in ((1280, 0), (390, 1280 + GAP)):
        envoy.page.set_viewport_size({"width": width, "height": HEIGHT})
        expect(envoy.open().checks).to_contain_text("15")
        whole.paste(Image.open(BytesIO(envoy.page.screenshot())), (left, 0))
    whole.quantize(255, dither=Image.Dither.NONE).save(PICTURES / f"gift-die-{language}.png", optimize=True)


if __name__ == "__main__":
    expect.set_options(timeout=15_000)
    with tempfile.TemporaryDirectory() as home, sync_playwright() as playwright:
        server = Server(Shell(Path(home)))
        server.start()
        try:
            with playwright.chromium.launch(executable_path=shutil.which("chromium")) as browser:
                for language in SCRIPTS:
                    picture(browser, server, language)
        finally:
            server.stop()
