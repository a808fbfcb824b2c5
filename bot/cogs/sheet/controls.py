"""My sheet, and the controls under a sheet. Each leaves a fresh sheet in the place of the old."""

from functools import partial

from discord import SelectOption

from bot.cogs.magic.cards import NO_TARGET
from bot.cogs.magic.controls import targets
from bot.cogs.sheet import menus
from bot.cogs.sheet.cards import member_card
from bot.delivery.call import Call
from bot.delivery.messages import Reply, note, privately
from bot.errors import AgainstTheRules, NotAllowed, Refusal
from bot.service.access import Access, Stamp, Who
from bot.service.requests import magic, pack
from bot.service.requests.party import MarchInRank
from bot.service.requests.request import Request, Scope
from bot.service.scene import Scene
from bot.service.views.sheet import Feat, SheetView, sheet_views, targets_of
from bot.ui import components
from bot.ui import control_ids as ids
from bot.ui.components import MENU_SIZE, NO_FIGHT, ROWS_A_MESSAGE
from bot.ui.forms import Box, Form, Typed
from bot.ui.markup import clipped

_MOST_LISTED = ROWS_A_MESSAGE * MENU_SIZE
_NOBODY = "You have nobody in the party. Press Join."
_ForSpells = ids.Memorize | ids.ForgetSpell
OnASheet = ids.ShowSheet | ids.PickFeat | ids.AimFeat | ids.TakeRank | ids.AddGear | _ForSpells
GEAR = Form(
    "gear",
    "Add gear",
    (Box("things", "What goes into the pack?", "6 torches, rope, shield", paragraph=True),),
)


def sheets(scene: Scene, who: Who, level: int = 0) -> Reply:
    """Returns the sheets of those named. A group's get no menus, which would fill the screen."""
    views = sheet_views(scene, who)
    reply = privately(member_card(views))
    if len(views) == 1:
        reply.private[-1].controls = menus.sheet_menus(views[0], level)
    return reply


async def my_sheet(call: Call, control: ids.MySheet) -> Reply:
    """Shows the user's sheet, or asks which. A GM who runs nobody may look at anyone's."""
    scene = await _scene(call, control.party)
    if call.picked:
        return sheets(scene, (int(call.picked),))
    access = scene.access(Scope.PARTY)
    members = [each for each in access.mine() if not each.is_slain] or access.mine()
    if len(members) == 1:
        return sheets(scene, (members[0].id,))
    words = "Whose sheet?" if members else f"{_NOBODY} Or look at anyone's sheet."
    members = members or list(filter(access.may_act_for, access.fight.combatants.values()))
    if not members:
        raise NotAllowed(_NOBODY)
    if len(members) > _MOST_LISTED:
        words += " For one who is not listed, use /party show."
    options = [
        SelectOption(label=clipped(member.name, 100), value=str(member.id))
        for member in members[:_MOST_LISTED]
    ]
    return note(words, components.menus("Who…", control, NO_FIGHT, options))


async def show_sheet(call: Call, control: ids.ShowSheet) -> Reply:
    return sheets(await _scene(call, control.party), (control.member,), control.level)


async def memorize(call: Call, control: _ForSpells) -> Reply:
    who, names = (control.member,), "; ".join(call.picks)
    if isinstance(control, ids.Memorize):
        return await _play(call, control, magic.Memorize(who, add=names), control.level)
    return await _play(call, control, magic.Memorize(who, forget=names))


async def pick_feat(call: Call, control: ids.PickFeat) -> Reply:
    """Casts or uses what was picked, or asks for its targets if it takes any."""
    access, view = await _look(call, control)
    if call.picked == menus.MORE and view.feats:
        words = f"What does {view.member.name} {control.verb}?"
        return note(words, menus.all_feats(view, control.verb))
    try:
        feat = _feat(view, call.picked)
    except Refusal as refusal:
        return await _refused(call, control, refusal)
    offered = targets_of(access, view.member, feat)
    if not offered.choices:
        return await _play(call, control, _request(view, feat, None))
    verb = "casts" if feat.kind == "spell" else "uses"
    words = f"{view.member.name} {verb} {feat.label} on…"
    return note(words, menus.target_menu(view, feat, offered))


async def aim_feat(call: Call, control: ids.AimFeat) -> Reply:
    access, view = await _look(call, control)
    try:
        feat = _feat(view, str(control.feat))
        spell = feat.item.name if feat.item else feat.name
        named = None if NO_TARGET in call.picks else targets(call, access, spell)
    except Refusal as refusal:
        return await _refused(call, control, refusal)
    return await _play(call, control, _request(view, feat, named))


async def take_rank(call: Call, control: ids.TakeRank) -> Reply:
    return await _play(call, control, MarchInRank((control.member,), control.rank == "rear"))


async def offer_gear(call: Call, control: ids.AddGear) -> Reply:
    return await _gear_form(control, {}, call)


async def submit_gear(call: Call) -> Reply:
    control, typed = ids.decode(ids.AddGear, call.form_detail), call.typed
    try:
        return await _played(call, control, pack.ChangePack(typed["things"], who=(control.member,)))
    except Refusal as refusal:
        return call.ask(str(refusal), {"Mend it": partial(_gear_form, control, typed)})


async def _gear_form(control: ids.AddGear, typed: Typed, call: Call) -> Reply:
    _, view = await _look(call, control)
    reply = note("I was too slow to open the form.", [components.button("Add gear…", control)])
    form = GEAR._replace(title=f"Add gear for {view.member.name}")
    reply.modal = form.modal(typed, ids.detail_of(control))
    return reply


def _feat(view: SheetView, key: str) -> Feat:
    for feat in view.feats:
        if str(ids.key_of(feat.key)) == key:
            return feat
    raise AgainstTheRules(f"{view.member.name} can't do that now. Here is the sheet as it stands.")


def _request(view: SheetView, feat: Feat, named: tuple[int, ...] | None) -> Request:
    who = (view.member.id,)
    if feat.kind == "spell":
        return magic.Cast(feat.name, who, named, untargeted=not named)
    return magic.Use(feat.name, who, named)


async def _play(call: Call, control: OnASheet, request: Request, level: int = 0) -> Reply:
    """Plays a request, and draws the sheet again whatever comes of that."""
    try:
        return await _played(call, control, request, level)
    except Refusal as refusal:
        return await _refused(call, control, refusal)


async def _played(call: Call, control: OnASheet, request: Request, level: int = 0) -> Reply:
    """Plays a request, and returns its reply with the sheet as it then stands."""
    call.at = Stamp.of_party(control.party)
    reply = await call.play(request)
    scene = await _scene(call, control.party)
    reply.private[:0] = sheets(scene, (control.member,), level).private
    reply.discreet = True  # So the sheet takes the place of the prompt, above any public card.
    return reply


async def _refused(call: Call, control: OnASheet, refusal: Refusal) -> Reply:
    """Returns the sheet with a refusal, which by itself would take the sheet's place."""
    reply = sheets(await _scene(call, control.party), (control.member,))
    reply.private += note(str(refusal)).private
    return reply


async def _look(call: Call, control: OnASheet) -> tuple[Access, SheetView]:
    scene = await _scene(call, control.party)
    return scene.access(Scope.PARTY), sheet_views(scene, (control.member,))[0]


async def _scene(call: Call, party: int) -> Scene:
    return await call.services.lookup.scene(call.caller, Scope.PARTY, Stamp.of_party(party))
