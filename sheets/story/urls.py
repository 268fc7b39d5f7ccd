from django.urls import include, path

from sheets.story import api, pages

_pages = [
    path("story/", pages.search, name="story"),
    path("story/recap/", pages.recaps, name="recap"),
    path("story/dice/", pages.dice, name="faces"),
    path("story/replay/", pages.export, name="replay"),
    path("story/replay/read/", pages.read_replay, name="read-replay"),
    path("replay.html", pages.replay, {"suffix": "html"}, name="replay-html"),
    path("replay.txt", pages.replay, {"suffix": "txt"}, name="replay-text"),
    path("campaign.zip", pages.zipped, name="campaign-zip"),
    path("keep/", pages.keep, name="keep"),
]
_api = [
    path("story/", api.Story.as_view()),
    path("sessions/", api.Sessions.as_view()),
    path("sessions/<int:number>/", api.OneSession.as_view()),
    path("faces/", api.Faces.as_view()),
    path("replay.html", api.ReplayHtml.as_view()),
    path("replay.txt", api.ReplayText.as_view()),
    path("campaign.zip", api.Zip.as_view()),
    path("delete/", api.Delete.as_view()),
]

urlpatterns = [
    path("c/<uuid:campaign_id>/", include(_pages)),
    path("api/v1/campaigns/<uuid:campaign_id>/", include(_api)),
]
