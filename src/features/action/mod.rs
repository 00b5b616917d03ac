//! `/usar`, and the private menu under [Usar], which asks for whatever an action still lacks.

use super::{
    actions::{self, ReadAction, Users},
    loaded::LoadedTable,
};
use crate::{
    app::{Aiming, DeedPart, Failure, Focus, Form, Input, Outcome, Refusal, TargetPicker, UseMenu},
    name,
    resolver::{Deed, Price},
    store::{PendingAction, Stashed},
    table,
    table::{FighterId, NewAction, Stale, Stamp, TargetList},
};

impl LoadedTable<'_, '_> {
    pub async fn use_typed(self, text: String, named: Option<String>) -> Result<Outcome, Failure> {
        let combat = self.table().in_play()?.combat_stamp;
        let menu = self.call.stamp;
        self.go_on(
            menu,
            PendingAction {
                combat,
                text,
                named,
            },
            false,
        )
        .await
    }

    pub fn open_use_menu(self, combat: Stamp) -> Result<Outcome, Failure> {
        let live = self.channel.table.same_combat(combat)?;
        let users = Users::new(live, self.call, None)?;
        let mut techniques = users.techniques();
        techniques.retain(|technique| technique.deeds().is_some());
        let menu = UseMenu {
            menu: self.call.stamp,
            techniques: techniques.into_iter().cloned().collect(),
        };
        self.db.stash(
            self.call,
            &Stashed::Action(PendingAction {
                combat,
                text: String::new(),
                named: None,
            }),
        )?;
        Ok(Outcome::UseMenu(menu))
    }

    pub(super) async fn pending_action(&mut self, menu: Stamp) -> Result<PendingAction, Failure> {
        match self.db.stashed(self.call, menu).await? {
            Some(Stashed::Action(pending))
                if self.table().in_play()?.combat_stamp == pending.combat =>
            {
                Ok(pending)
            }
            Some(_) | None => Err(Stale::Used.into()),
        }
    }

    pub async fn choose_deed(
        mut self,
        menu: Stamp,
        part: DeedPart,
        input: Input,
    ) -> Result<Outcome, Failure> {
        let pending = self.pending_action(menu).await?;
        let combat = self.channel.table.live()?;
        let text = match (part, input) {
            (DeedPart::Technique(tag), _) => {
                let techniques = Users::new(combat, self.call, None)?.techniques();
                techniques
                    .iter()
                    .find(|one| one.name.tag() == tag)
                    .ok_or(table::Refusal::Gone)?
                    .name
                    .to_string()
            }
            (DeedPart::Harm, Input::Text(amount)) => format!("dano {amount}"),
            (DeedPart::Heal, Input::Text(amount)) => format!("cura {amount}"),
            (DeedPart::Typed, Input::Text(text)) => text,
            (
                DeedPart::Harm | DeedPart::Heal | DeedPart::Typed,
                Input::Click | Input::Choice(_),
            ) => {
                return Ok(Outcome::Form(Form::Deed(menu, part)));
            }
            (DeedPart::Cleanse, _) if combat.fighters.iter().all(|one| one.marks.is_empty()) => {
                return Err(Refusal::NobodyHasConditions.into());
            }
            (DeedPart::Cleanse, _) => {
                return Ok(Outcome::ConditionMenu(menu, combat.fighters.clone()));
            }
            (DeedPart::Condition(_), input) => {
                let (bearer, condition): (FighterId, String) = input.choice()?;
                let action = NewAction {
                    title: None,
                    deeds: vec![Deed::Remove(name::tidy(&condition))],
                    price: Price::default(),
                    targets: Some(TargetList::Picked(vec![bearer])),
                    narration: None,
                };
                return self.perform(menu, ReadAction { user: None, action }).await;
            }
        };
        self.go_on(
            menu,
            PendingAction { text, ..pending },
            part != DeedPart::Typed,
        )
        .await
    }

    pub(super) fn read_pending(&self, pending: &PendingAction) -> Result<ReadAction, Failure> {
        let combat = self.table().in_play()?;
        let users = Users::new(combat, self.call, pending.named.as_deref())?;
        Ok(actions::read(combat, self.call, &users, &pending.text)?)
    }

    /// With `by_buttons`, the user had no way to name an ally, and so is asked even if it harms
    /// nobody.
    async fn go_on(
        self,
        menu: Stamp,
        pending: PendingAction,
        by_buttons: bool,
    ) -> Result<Outcome, Failure> {
        let combat = self.channel.table.in_play()?;
        let read = self.read_pending(&pending);
        let read = match read {
            // Once it has targets, it may not matter who does it.
            Err(Failure::Refused(refusal)) if matches!(*refusal, Refusal::WhichUser(_)) => {
                match actions::read_impersonal(combat, self.call, &pending.text) {
                    Some(action) if by_buttons || action.harms() => {
                        ReadAction { user: None, action }
                    }
                    Some(_) | None => return Err(Failure::Refused(refusal)),
                }
            }
            read => read?,
        };
        let user = read.user.and_then(|id| combat.fighter(id));
        let is_gm = combat.gm.id == self.call.actor.id;
        let has_allies = user.is_none_or(|user| {
            combat
                .fighters
                .iter()
                .any(|one| one.id != user.id && !one.is_enemy_of(user))
        });
        let could_be_for_another = read.action.has_target_deeds()
            && (has_allies || (is_gm && read.action.title.is_none()));
        if read.action.targets.is_some()
            || !(read.action.harms() || (by_buttons && could_be_for_another))
        {
            return self.perform(menu, read).await;
        }

        if let Some(user) = user {
            user.check_pays(read.action.purchase(), self.table().moment())?;
        }
        let picker = TargetPicker::for_action(
            combat,
            user,
            &read.action,
            Aiming::Action(menu),
            menu != self.call.stamp,
        );
        self.db
            .stash_as(menu, self.call, &Stashed::Action(pending))?;
        Ok(Outcome::Targets(picker.into()))
    }

    /// The action that was waiting for these targets.
    pub(super) fn read_aimed(&self, pending: &PendingAction) -> Result<ReadAction, Failure> {
        let combat = self.table().in_play()?;
        let is_gm = combat.gm.id == self.call.actor.id;
        let impersonal = actions::read_impersonal(combat, self.call, &pending.text)
            .map(|action| ReadAction { user: None, action });
        match (self.read_pending(pending), impersonal) {
            (Ok(read), _) if read.action.title.is_some() || !is_gm || pending.named.is_some() => {
                Ok(read)
            }
            (_, Some(read)) => Ok(read),
            (read, None) => read,
        }
    }

    pub(super) async fn perform(self, menu: Stamp, read: ReadAction) -> Result<Outcome, Failure> {
        let has_menu = menu != self.call.stamp;
        let loaded = if has_menu { self.using_up(menu) } else { self };
        let outcome = loaded
            .act(|referee| referee.perform(read.user, read.action).map(Focus::Fighters))
            .await?;
        Ok(if has_menu {
            outcome.spending(menu)
        } else {
            outcome
        })
    }
}
