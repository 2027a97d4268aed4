from urllib.parse import urlsplit
from xml.etree import ElementTree

import pytest

from lessons.course.outline import lessons
from tests.pages import soup


def sitemap(client):
    root = ElementTree.fromstring(client.get("/sitemap.xml").content)
    return [urlsplit(each.text).path for each in root.findall(".//{*}loc")]


@pytest.mark.slow
def test_each_page_of_the_course_is_listed_and_describes_itself(client, db):
    paths, descriptions = sitemap(client), []
    assert {f"/{code}/lessons/{slug}/" for code in ("en", "fr") for slug in lessons()} <= {*paths}
    for path in paths:
        page = soup(response := client.get(f"{path}?back=/en/"))
        assert response.status_code == 200
        assert page.select_one("[rel=canonical]")["href"] == f"http://testserver{path}"
        twins = {each["hreflang"]: each["href"] for each in page.select("link[hreflang]")}
        assert twins == {
            name: f"http://testserver{start}{path[3:]}"
            for name, start in (("en", "/en"), ("fr", "/fr"), ("x-default", ""))
        }
        if page.select("main.course") and not path.endswith(("/lessons/", "/soon/")):
            descriptions.append(page.select_one("[property='og:description']")["content"])
    assert len(set(descriptions)) == len(descriptions) == 2 * (len(lessons()) + 11)
    assert not any("<" in text or "{" in text for text in descriptions)


def test_crawlers_are_kept_off_games_and_questions_but_nothing_in_the_sitemap(client, db):
    lines = [line.split(": ") for line in client.get("/robots.txt").text.splitlines() if line]
    closed = tuple(path for rule, path in lines if rule == "Disallow")
    opened = {path.removesuffix("$") for rule, path in lines if rule == "Allow"}
    assert all(path.startswith(closed) for path in ("/fr/play/deals/1/", "/en/quizzes/meld/"))
    assert all(path.startswith(closed) for path in ("/fr/classes/link/a/", "/en/worksheets/meld/"))
    assert all(path in opened or not path.startswith(closed) for path in sitemap(client))
    assert lines[-1] == ["Sitemap", "http://testserver/sitemap.xml"]


def test_the_manifest_and_the_preview_have_their_pictures(client, db):
    page = soup(client.get("/fr/"))
    manifest = client.get(page.select_one("[rel=manifest]")["href"]).json()
    assert (manifest["name"], manifest["start_url"]) == ("École de pinochle", "/fr/")
    preview = page.select_one("[property='og:image']")["content"]
    for url in (preview, *(icon["src"] for icon in manifest["icons"])):
        assert client.get(url)["Content-Type"] == "image/png"
