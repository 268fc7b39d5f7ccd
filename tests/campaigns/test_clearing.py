from datetime import timedelta

from django.contrib.sessions.models import Session
from django.utils import timezone

from accounts.models import DeviceLink, Token, User
from campaigns.models import Campaign, Event, Reply
from sheets import sample
from yestersheet.database.clearing import KEPT, clear


def test_only_what_is_old_and_belongs_to_nobody_is_cleared(cast):
    long_ago = timezone.now() - KEPT - timedelta(hours=1)
    gone, playing, _lost, bot = map(User.objects.guest, ["Gone", "Playing", "Lost", "Bot"])
    User.objects.create(name="Named", username="named")
    Token.mint(user=bot)
    DeviceLink.mint(user=gone)
    _abandoned, in_use, _gms = (sample.seat_for(user, cast.campaign.system) for user in (gone, playing, cast.gm.user))
    cast.owner.do("say", idempotency_key="old", text="hello")
    for model in (User, Campaign, DeviceLink):
        model.objects.update(created_at=long_ago)
    Event.objects.exclude(campaign=in_use.campaign).update(at=long_ago)
    Reply.objects.update(at=long_ago)
    Session.objects.create(session_key="expired", expire_date=long_ago)
    cast.owner.do("say", idempotency_key="new", text="again")
    User.objects.guest("Just arrived")
    log = cast.gm.events()

    clear()

    assert set(Campaign.objects.all()) == {cast.campaign, in_use.campaign}
    names = {"Gwen", "Olive", "Theo", "Playing", "Bot", "Named", "Just arrived"}
    assert {user.name for user in User.objects.all()} == names
    assert [reply.seq for reply in Reply.objects.all()] == [cast.owner.seq]
    assert cast.gm.events() == log and not Session.objects.exists()
