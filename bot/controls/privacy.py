"""The button that confirms /forget."""

from bot.cards import control_ids as ids
from bot.delivery.dispatcher import Call
from bot.delivery.messages import Reply, note


async def forget(call: Call, control: ids.Forget) -> Reply:
    await call.services.privacy.forget(call.caller.user_id)
    return note(
        "Done. What you saved and your fights in direct messages are deleted, and your id is in "
        "no stored fight."
    )
