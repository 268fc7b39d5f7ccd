"""People, and the secrets by which they prove who they are."""

import secrets
from datetime import timedelta
from hashlib import sha256
from typing import ClassVar, Self

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.db import models
from django.utils import timezone

from rules.inputs import NAME_LENGTH, Input, Name, fold, parse


class Named(Input):
    name: Name


class UserManager(BaseUserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(username=fold(username or ""))

    def guest(self, name: str) -> "User":
        user = self.model(name=name)
        user.set_unusable_password()
        user.save()
        return user


class User(AbstractBaseUser):
    """Everyone starts as a guest, with no `username`; adding a password gives them one."""

    name = models.CharField(max_length=NAME_LENGTH)
    username = models.TextField(unique=True, null=True, blank=True)  # noqa: DJ001 - guests must not collide
    created_at = models.DateTimeField(auto_now_add=True)

    objects: ClassVar[UserManager] = UserManager()

    USERNAME_FIELD = "username"

    def __str__(self) -> str:
        return self.name

    @property
    def guest(self) -> bool:
        return not self.has_usable_password()


def digest(secret: str) -> str:
    return sha256(secret.encode(errors="replace")).hexdigest()


class Hashed(models.Model):
    """A secret of which only the hash is stored."""

    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.digest[:8]

    @classmethod
    def mint(cls, **fields: object) -> str:
        secret = secrets.token_hex(20)
        cls._default_manager.create(digest=digest(secret), **fields)
        return secret


class OneTimeLink(Hashed):
    LIFE: ClassVar[timedelta]

    class Meta:
        abstract = True

    @classmethod
    def find(cls, secret: str) -> Self | None:
        return cls._default_manager.filter(digest=digest(secret), created_at__gt=timezone.now() - cls.LIFE).first()

    @classmethod
    def forget_expired(cls) -> None:
        cls._default_manager.filter(created_at__lte=timezone.now() - cls.LIFE).delete()

    def use(self) -> bool:
        """False for whoever loses a race to it."""
        return self.delete()[0] > 0


class DeviceLink(OneTimeLink):
    LIFE = timedelta(minutes=30)

    user = models.ForeignKey(User, models.CASCADE)


class TokenManager(models.Manager["Token"]):
    def issue(self, name: str) -> str:
        """A new token for the account `name`, which is created if need be."""
        name = parse(Named, {"name": name}).name
        user, _created = User.objects.get_or_create(username=fold(name), defaults={"name": name, "password": "!"})
        return Token.mint(user=user)


class Token(Hashed):
    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=NAME_LENGTH, blank=True)  # blank for one from the command line

    objects: ClassVar[TokenManager] = TokenManager()
