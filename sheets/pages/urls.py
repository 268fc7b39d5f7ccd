from django.urls import path

from sheets.pages import home, joining, shared_sheet, table

urlpatterns = [
    path("", home.home, name="home"),
    path("new/", home.new_campaign, name="new-campaign"),
    path("alone/", home.build_alone, name="build-alone"),
    path("sample/", home.try_sample, name="try-sample"),
    path("join/<slug:code>/", joining.invite, name="invite"),
    path("join/<slug:code>/back/", joining.come_back, name="come-back"),
    path("link/<slug:secret>/", joining.seat_link, name="seat-link"),
    path("mine/<slug:code>/", joining.private_link, name="private-link"),
    path("sheet/<slug:code>/", shared_sheet.sheet, name="shared-sheet"),
    path("sheet/<slug:code>/portrait/", shared_sheet.portrait),
    # The table's templates reach the rest by relative address.
    path("c/<uuid:campaign_id>/", table.table, name="table"),
    path("c/<uuid:campaign_id>/do/<slug:name>/", table.act, name="act"),
    path("c/<uuid:campaign_id>/updates/", table.updates, name="updates"),
    path("c/<uuid:campaign_id>/earlier/", table.earlier, name="earlier"),
    path("c/<uuid:campaign_id>/panel/<slug:name>/", table.panel, name="panel"),
    path("c/<uuid:campaign_id>/switch/", home.switch_seat, name="switch-seat"),
]
