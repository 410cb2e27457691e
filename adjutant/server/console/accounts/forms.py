"""What the console's page may send about accounts and the record."""

from pydantic import Field

from adjutant.server.console.accounts.record import Kind
from adjutant.server.console.forms import Form, Period

# Far past what a name or a password may be, so that one a little too long gets the refusal that states the rule.
_MOST = 1000


class WithPassword(Form):
    """A space at either end of a password is part of it."""

    class Config:
        anystr_strip_whitespace = False
        max_anystr_length = _MOST


class SignIn(WithPassword):
    """An account's name and password or, while there are no accounts, the secret."""

    name: str = ""
    password: str = ""
    secret: str | None = None


class FirstAccount(WithPassword):
    """The first administrator."""

    name: str
    password: str


class NewPassword(WithPassword):
    """A clerk's own."""

    current: str
    password: str


class Account(Form):
    """The account that a request is about."""

    name: str = Field(max_length=_MOST)


class NewAccount(Account):
    """It gets a temporary password."""

    administrator: bool = False


class RecordView(Period):
    """Which lines of the record to give. Of the period, only the time zone counts."""

    clerk: str = ""
    kind: Kind = "all"
    words: str = ""
    after: str = ""  # the id of the last line that the page has
