"""`slaptable flash`."""

import click


@click.command()
@click.option("--port", help="The Pico's serial port. Default: look for it.")
@click.option("--yes", is_flag=True, help="Replace another program on the Pico without asking.")
def flash(port: str | None, yes: bool) -> None:
    """Load the button board's firmware onto a Pico that runs MicroPython."""
    from slaptable.store.lock import refuse_beside_the_service
    from slaptable.system import flash as service

    def may_replace(warning: str) -> bool:
        try:
            return yes or click.confirm(f"{warning} Replace it? A copy stays on the Pico.")
        except click.Abort:  # nobody is there to answer
            return False

    refuse_beside_the_service()
    greeting = service.flash(port, may_replace, click.echo)
    click.echo(f"The {greeting.chip} on {greeting.port} answers, with protocol {greeting.version}.")
    click.echo("Try the buttons with `slaptable buttons --board pico`.")
