"""The answer to a request that is not carried out."""


class Refusal(Exception):
    """The message is fit for whoever asked: it names no path and no secret."""

    def __init__(self, status: int, message: str, retry_after: int | None = None) -> None:
        super().__init__(message)
        self.status, self.retry_after = status, retry_after
