from django.urls import path

from accounts import tokens, views

urlpatterns = [
    path("account/", views.account, name="account"),
    path("account/device/", views.new_device_link, name="new-device-link"),
    path("account/tokens/new/", tokens.new_token, name="new-token"),
    path("account/tokens/<int:token_id>/revoke/", tokens.revoke_token, name="revoke-token"),
    path("sign-in/", views.sign_in, name="sign-in"),
    path("sign-out/", views.sign_out, name="sign-out"),
    path("device/<slug:secret>/", views.device_link, name="device-link"),
]
