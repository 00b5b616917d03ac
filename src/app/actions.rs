//! Reading the text of `/usar`, which may be typed effects or the name of a technique.

use std::borrow::Cow;

use super::Refusal;
use crate::{
    app::{Failure, LoadedTable},
    name,
    name::{Name, Tag, Why},
    notation,
    notation::{Setting, Targets, TypedAction},
    resolver::{Technique, Verb},
    store::{ActionStart, PendingAction, Stashed},
    table,
    table::{Call, Combat, Fighter, FighterId, MenuId, NewAction, Stale, TargetList, only},
};

/// An action, and the fighter that does it.
pub struct ReadAction {
    pub user: Option<FighterId>,
    pub action: NewAction,
}

/// Whose techniques `/usar` may mean: the fighter that the caller would act with, and their others.
pub struct Users<'a> {
    pub usual: Result<&'a Fighter, Refusal>,
    pub others: Vec<&'a Fighter>,
    is_named: bool,
}

impl<'a> Users<'a> {
    pub fn new(combat: &'a Combat, call: &'a Call, named: Option<&str>) -> Result<Self, Refusal> {
        let user = call.actor.id;
        combat.check_includes(user)?;
        if let Some(typed) = named {
            return Ok(Self::only(combat.finder(call).own(typed)?));
        }
        let usual = match combat.default_attacker(user) {
            Ok(fighter) => fighter.ok_or(Refusal::WhichUser(Fighter::names(&combat.fighters))),
            Err(table::Refusal::WhichAttacker(names)) => Err(Refusal::WhichUser(names)),
            Err(refusal) => return Err(refusal.into()),
        };
        Ok(Self {
            usual,
            others: combat.fighters_of(combat.usual_player(user)).collect(),
            is_named: false,
        })
    }

    pub fn only(fighter: &'a Fighter) -> Self {
        Self {
            usual: Ok(fighter),
            others: Vec::new(),
            is_named: true,
        }
    }

    pub fn usual(&self) -> Option<&'a Fighter> {
        self.usual.as_ref().ok().copied()
    }

    /// Each name once.
    pub fn techniques(&self) -> Vec<&'a Technique> {
        let mut techniques: Vec<&Technique> = Vec::new();
        let fighters = self.usual.iter().chain(&self.others);
        for technique in fighters.flat_map(|fighter| &fighter.kit().techniques) {
            if techniques
                .iter()
                .all(|other| !other.name.same(&technique.name))
            {
                techniques.push(technique);
            }
        }
        techniques
    }

    /// The technique that a button stands for, and who knows it.
    pub fn tagged(&self, tag: Tag) -> Option<(&'a Fighter, Cow<'a, Technique>)> {
        let mut fighters = self.usual.iter().chain(&self.others);
        fighters.find_map(|&one| Some((one, one.kit().technique_tagged(tag)?)))
    }

    pub fn who_knows(&self, name: &Name) -> Result<&'a Fighter, Refusal> {
        let knows = |fighter: &&Fighter| fighter.kit().has(name);
        if let Ok(usual) = self.usual
            && knows(&usual)
        {
            return Ok(usual);
        }
        let knowing: Vec<&Fighter> = self.others.iter().copied().filter(knows).collect();
        only(knowing.iter().copied()).ok_or_else(|| Refusal::WhichUser(Fighter::names(knowing)))
    }
}

/// A technique's whole name comes first, then typed effects, then the start of a name.
pub fn read(
    combat: &Combat,
    call: &Call,
    users: &Users<'_>,
    text: &str,
) -> Result<ReadAction, Refusal> {
    let setting = setting(combat, call);
    let techniques = users.techniques();
    let named = techniques
        .iter()
        .filter_map(|&one| Some((one, notation::end_of_name(text, &one.name)?)));
    let by_name = named
        .max_by_key(|&(_, end)| end)
        .map(|(technique, end)| with_technique(users, technique, &text[end..], setting));
    if let Some(Ok(read)) = by_name {
        return Ok(read);
    }
    let mistake = match notation::action(text, setting) {
        Ok(typed) => return typed_action(combat, call, users, typed),
        Err(mistake) => mistake,
    };
    if let Some(refused) = by_name {
        return refused;
    }

    for (head, rest) in notation::split_name(text) {
        match name::pick(head, &techniques, |one| &one.name) {
            Ok(technique) => return with_technique(users, technique, rest, setting),
            Err(no_match) if no_match.why != Why::Unknown => {
                return Err(Refusal::NoTechnique(no_match));
            }
            Err(_) => {}
        }
    }
    let mut attacks = users
        .usual
        .iter()
        .flat_map(|fighter| &fighter.kit().abilities.attacks);
    match attacks.find(|attack| notation::end_of_name(text, &attack.name).is_some()) {
        Some(attack) => Err(Refusal::IsAnAttack(attack.name.clone())),
        None => Err(mistake.into()),
    }
}

/// A technique that a button stands for.
pub fn read_technique(
    combat: &Combat,
    call: &Call,
    users: &Users<'_>,
    name: &Name,
) -> Result<ReadAction, Refusal> {
    let mut fighters = users.usual.iter().chain(&users.others);
    let technique = fighters
        .find_map(|one| one.kit().technique(name))
        .ok_or(Refusal::GONE)?;
    with_technique(users, &technique, "", setting(combat, call))
}

/// An action that is no technique.
fn read_effects(
    combat: &Combat,
    call: &Call,
    pending: &PendingAction,
) -> Result<TypedAction, Refusal> {
    let setting = setting(combat, call);
    Ok(match pending.start {
        None => notation::action(&pending.text, setting)?,
        Some(ActionStart::Harm) => notation::action_of_amount(Verb::Harm, &pending.text, setting)?,
        Some(ActionStart::Heal) => notation::action_of_amount(Verb::Heal, &pending.text, setting)?,
        Some(ActionStart::Technique(_)) => return Err(Refusal::GONE),
    })
}

/// Typed effects that are the same whoever does them, once they have targets.
pub fn read_impersonal(combat: &Combat, call: &Call, pending: &PendingAction) -> Option<NewAction> {
    let action = new_action(None, read_effects(combat, call, pending).ok()?);
    let aimed = NewAction {
        targets: Some(TargetList::Picked(Vec::new())),
        ..action.clone()
    };
    (!aimed.needs_user()).then_some(action)
}

fn setting<'a>(combat: &'a Combat, call: &'a Call) -> Setting<'a> {
    Setting {
        game: combat.game,
        targets: Targets::Fighters(combat.finder(call)),
        author: Some(call.actor.id.into()),
        ..Setting::default()
    }
}

fn new_action(title: Option<Name>, typed: TypedAction) -> NewAction {
    let TypedAction {
        effects,
        price,
        target,
        narration,
        is_shared,
        items,
    } = typed;
    let target = target.or(is_shared.then(|| table::PLAYERS.to_string()));
    NewAction {
        title,
        effects,
        price,
        targets: target.map(TargetList::Typed),
        narration,
        is_shared,
        items,
    }
}

fn with_technique(
    users: &Users<'_>,
    technique: &Technique,
    rest: &str,
    setting: Setting<'_>,
) -> Result<ReadAction, Refusal> {
    let user = users.who_knows(&technique.name)?;
    let mut technique = user.kit().technique(&technique.name).ok_or(Refusal::GONE)?;
    let mut rest = rest;
    if technique.price.lacks_amount()
        && let Some((x, after)) = notation::leading_amount(rest)
    {
        // With an amount that it cannot take, it stays open, and the amount is asked for.
        let chosen = user.kit().technique(&technique.name.numbered(x.into()));
        technique = chosen.unwrap_or(technique);
        rest = after;
    }
    let effects = technique
        .effects()
        .ok_or_else(|| table::Refusal::WrongUse(Box::new(technique.clone().into_owned())))?;
    let base = TypedAction {
        effects: effects.to_vec(),
        price: technique.price.clone(),
        ..TypedAction::default()
    };
    let typed = notation::add_to_action(base, rest, setting)?;
    Ok(ReadAction {
        user: Some(user.id),
        action: new_action(Some(technique.name.clone()), typed),
    })
}

fn typed_action(
    combat: &Combat,
    call: &Call,
    users: &Users<'_>,
    typed: TypedAction,
) -> Result<ReadAction, Refusal> {
    let mut action = new_action(None, typed);
    let is_gms_doing = combat.is_gm(call.actor.id) && !users.is_named;
    if is_gms_doing {
        action.give_from_nowhere();
    }
    let user = match &users.usual {
        Err(refusal) if action.needs_user() => return Err(refusal.clone()),
        Ok(fighter) if action.needs_user() || !is_gms_doing => Some(fighter.id),
        Ok(_) | Err(_) => None,
    };
    Ok(ReadAction { user, action })
}

impl LoadedTable<'_, '_> {
    pub async fn pending_action(&mut self, menu: MenuId) -> Result<PendingAction, Failure> {
        match self.db.stashed(self.call, menu.into()).await? {
            Some(Stashed::Action(pending))
                if self.table().in_play()?.combat_stamp == pending.combat =>
            {
                self.spring(pending.named.as_deref()).await?;
                Ok(pending)
            }
            Some(_) | None => Err(Stale::Used.into()),
        }
    }

    pub fn read_pending(&self, pending: &PendingAction) -> Result<ReadAction, Failure> {
        let combat = self.table().in_play()?;
        let users = Users::new(combat, self.call, pending.named.as_deref())?;
        Ok(match &pending.start {
            Some(ActionStart::Technique(name)) => read_technique(combat, self.call, &users, name)?,
            Some(ActionStart::Harm | ActionStart::Heal) => typed_action(
                combat,
                self.call,
                &users,
                read_effects(combat, self.call, pending)?,
            )?,
            None => read(combat, self.call, &users, &pending.text)?,
        })
    }

    /// The action that was waiting for these targets.
    pub fn read_aimed(&self, pending: &PendingAction) -> Result<ReadAction, Failure> {
        let combat = self.table().in_play()?;
        let is_gm = combat.is_gm(self.call.actor.id);
        let impersonal = read_impersonal(combat, self.call, pending)
            .map(|action| ReadAction { user: None, action });
        match (self.read_pending(pending), impersonal) {
            (Ok(read), _) if read.action.title.is_some() || !is_gm || pending.named.is_some() => {
                Ok(read)
            }
            (_, Some(read)) => Ok(read),
            (read, None) => read,
        }
    }
}
