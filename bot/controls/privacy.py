"""The button that confirms /forget."""

from bot.delivery.call import Call
from bot.delivery.messages import Reply, note
from bot.ui import control_ids as ids


async def forget(call: Call, control: ids.Forget) -> Reply:
    await call.services.privacy.forget(call.caller.user_id)
    for key in [key for key in call.unfinished if key[0] == call.caller.user_id]:
        del call.unfinished[key]
    return note(
        "Done. What you saved and your fights in direct messages are deleted, and your id is in "
        "no stored fight."
    )
