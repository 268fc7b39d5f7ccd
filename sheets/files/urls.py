from django.urls import path

from sheets.files import api, bringing, pages

urlpatterns = [
    path("bring/", bringing.bring, name="bring-alone"),
    path("c/<uuid:campaign_id>/bring/", bringing.bring, name="bring"),
    path("c/<uuid:campaign_id>/blank-sheet/", pages.campaign_blank_sheet, name="campaign-blank-sheet"),
    path("blank-sheet/<slug:slug>/", pages.blank_sheet, name="blank-sheet"),
    path("characters/<uuid:character_id>/print/", pages.filled_sheet, name="print"),
    path("characters/<uuid:character_id>/other-tables/", pages.other_tables, name="other-tables"),
    path("api/v1/games/<slug:slug>/character-schema/", api.Schema.as_view()),
    path("api/v1/campaigns/<uuid:campaign_id>/characters/preview/", api.Previewing.as_view()),
    path("api/v1/characters/<uuid:character_id>/copy/", api.Copy.as_view()),
    path("api/v1/characters/<uuid:character_id>/export/<slug:to>/", api.Export.as_view(), name="export"),
]
