"""Commands on the console's accounts, for when no administrator can sign in. The assistant may be running."""

from typing import TYPE_CHECKING, Annotated

import typer

from adjutant.settings import Settings

if TYPE_CHECKING:
    from adjutant.server.console.accounts.clerks import Clerks

app = typer.Typer()
commands = typer.Typer(help="List the console's accounts, add one, or replace a lost password.", no_args_is_help=True)
app.add_typer(commands, name="clerks")
Name = Annotated[str, typer.Argument(help="The account's name.")]


def _clerks() -> "Clerks":
    from adjutant.server.console.accounts.clerks import Clerks
    from adjutant.storage.database import open_database

    return Clerks(open_database(Settings.load()))


def _record(action: str, name: str) -> None:
    from adjutant.server.console.accounts.record import TERMINAL, Record
    from adjutant.storage.database import open_database

    Record(open_database(Settings.load())).add(TERMINAL, f"accounts/{action}", name)


def _hand_over(name: str, password: str) -> None:
    print(f"The temporary password of {name} is {password}\nIt serves only to choose another, at the next sign-in.")


@commands.command("list")
def list_accounts() -> None:
    """Show each account with its role and its last sign-in."""
    accounts = _clerks().all()
    for clerk in accounts:
        role = "administrator" if clerk.administrator else "clerk"
        state = ["disabled"] * clerk.disabled + ["temporary password"] * clerk.temporary
        seen = f"last signed in {clerk.signed_in:%Y-%m-%d %H:%M} UTC" if clerk.signed_in else "never signed in"
        print(f"{clerk.name}\t{', '.join([role, *state, seen])}")
    if not accounts:
        print("There are no accounts, so the console's secret signs in. `adjutant clerks add NAME --admin` makes one.")


@commands.command()
def add(
    name: Name, admin: Annotated[bool, typer.Option("--admin", help="Make it an administrator's.")] = False
) -> None:
    """Make an account, and print its temporary password. From the first one on, the secret no longer signs in."""
    clerk, password = _clerks().add(name, admin)
    _record("add-administrator" if admin else "add", clerk.name)
    _hand_over(clerk.name, password)


@commands.command()
def reset(name: Name) -> None:
    """Replace an account's password with a temporary one, and end its sessions."""
    clerk, password = _clerks().reset(name)
    _record("reset", clerk.name)
    _hand_over(clerk.name, password)
    if clerk.disabled:
        print("The account is still disabled. `adjutant clerks enable` lets it sign in.")


@commands.command()
def disable(name: Name) -> None:
    """End an account's sessions, and stop it from signing in."""
    clerk = _clerks().change(name, "disable")
    _record("disable", clerk.name)
    print(f"Disabled {clerk.name}.")


@commands.command()
def enable(name: Name) -> None:
    """Let a disabled account sign in again."""
    clerk = _clerks().change(name, "enable")
    _record("enable", clerk.name)
    print(f"Enabled {clerk.name}.")
