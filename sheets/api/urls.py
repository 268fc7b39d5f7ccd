from django.urls import path

from sheets.api import document, rulebook, showing, talk, views

urlpatterns = [
    path("schema/", document.Document.as_view(), name="api-schema"),
    path("games/", views.Games.as_view()),
    path("games/<slug:slug>/odds/", views.Odds.as_view()),
    path("campaigns/", views.Campaigns.as_view()),
    path("campaigns/<uuid:campaign_id>/", views.OneCampaign.as_view()),
    path("campaigns/<uuid:campaign_id>/characters/", views.Characters.as_view()),
    path("campaigns/<uuid:campaign_id>/events/", views.Events.as_view()),
    path("campaigns/<uuid:campaign_id>/house-rules/", rulebook.HouseRules.as_view()),
    path("campaigns/<uuid:campaign_id>/reference/", rulebook.Reference.as_view()),
    path("campaigns/<uuid:campaign_id>/actions/<slug:name>/", views.Act.as_view()),
    path("campaigns/<uuid:campaign_id>/notes/", talk.Notes.as_view()),
    path("campaigns/<uuid:campaign_id>/read/", talk.Read.as_view()),
    path("campaigns/<uuid:campaign_id>/discord/", showing.Discord.as_view()),
    path("invites/<slug:code>/join/", views.Join.as_view()),
    path("characters/<uuid:character_id>/", views.OneCharacter.as_view()),
    path("characters/<uuid:character_id>/ledger/", views.Ledger.as_view()),
    path("characters/<uuid:character_id>/portrait/", showing.OnePortrait.as_view(), name="portrait"),
]
