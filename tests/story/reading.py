"""Reading the story as a member does, through the API."""

from io import BytesIO
from zipfile import ZipFile

NAME = "<b>=1+1 @everyone {체력}"  # plain text, wherever it goes


def story(person, path, language="en", **query):
    address = f"/api/v1/campaigns/{person.campaign.id}/{path}"
    return person.program.get(address, query, headers={"Accept-Language": language})


def read(person, path, **query):
    response = story(person, path, **query)
    assert response.status_code == 200, response.text
    return response.json()


def found(person, **query):
    return [line["text"] for line in read(person, "story/", **query)["results"]]


def replay(person, suffix="txt", **query):
    return story(person, f"replay.{suffix}", **query).getvalue().decode()


def zipped(person):
    file = ZipFile(BytesIO(story(person, "campaign.zip").getvalue()))
    return {name: file.read(name) if name.endswith(".webp") else file.read(name).decode() for name in file.namelist()}
