//! `/usar`, and the private menu under [Usar], which asks for whatever an action still lacks.

pub mod commands;
mod suggest;
mod view;

use serde::{Deserialize, Serialize};

use crate::{
    app::{
        Aiming, App, Ask, Failure, Focus, Input, LoadedTable, Outcome, Press, Refusal,
        TargetPicker, actions,
        actions::{ReadAction, Users},
        at_table,
        input::{Role, Text},
    },
    name,
    name::{Name, Tag},
    resolver::{Technique, Variable, Verb, Whom},
    store::{ActionStart, PendingAction, Stashed},
    table,
    table::{
        Call, CombatStamp, FighterId, MenuId, NewAction, Purchase, Seen, TargetList, Unaffordable,
    },
    ui::Reply,
};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Request {
    Use {
        text: String,
        fighter: Option<String>,
    },
}

impl Request {
    pub fn texts(&mut self) -> Vec<Text<'_>> {
        match self {
            Self::Use { text, fighter } => vec![
                Text::new(Role::Action, text),
                Text::new(Role::Actor, fighter),
            ],
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Control {
    #[serde(rename = "deed")]
    Pick(MenuId, MenuItem),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum MenuItem {
    Technique(Tag),
    Harm,
    Heal,
    /// Asks for the menu of conditions.
    Cleanse,
    Condition(u8),
    Typed,
}

pub async fn handle(app: &App, call: Call, request: Request) -> Result<Outcome, Failure> {
    let Request::Use { text, fighter } = request;
    at_table!(app, call, |loaded| {
        let loaded = loaded.typed();
        loaded.use_typed(text, fighter).await
    })
}

pub async fn press(
    app: &App,
    call: Call,
    control: Control,
    press: Press,
) -> Result<Outcome, Failure> {
    let Control::Pick(menu, item) = control;
    at_table!(app, call, |loaded| loaded
        .pick_item(menu, item, press.input)
        .await)
}

impl LoadedTable<'_, '_> {
    async fn use_typed(mut self, text: String, named: Option<String>) -> Result<Outcome, Failure> {
        self.spring(named.as_deref()).await?;
        let combat = self.table().in_play()?.combat_stamp;
        let menu = self.call.id.into();
        self.go_on(
            menu,
            PendingAction {
                combat,
                start: None,
                text,
                named,
            },
            false,
        )
        .await
    }

    async fn pick_item(
        mut self,
        menu: MenuId,
        part: MenuItem,
        input: Input,
    ) -> Result<Outcome, Failure> {
        let pending = self.pending_action(menu).await?;
        let combat = self.channel.table.in_play()?;
        let (start, text) = match (part, input) {
            (MenuItem::Technique(tag), _) => {
                let users = Users::new(combat, self.call, None)?;
                let (user, technique) = users.tagged(tag).ok_or(table::Refusal::Gone)?;
                let paid =
                    user.check_pays(Purchase::of_technique(&technique), self.table().moment());
                if let Err(table::Refusal::Unaffordable(_, Unaffordable::HowMuch(name, most))) =
                    paid
                {
                    let control =
                        |name: &Name, _| Control::Pick(menu, MenuItem::Technique(name.tag()));
                    return Ok(Outcome::asking(Ask::amount(&name, most, control), true));
                }
                (
                    Some(ActionStart::Technique(technique.name.clone())),
                    String::new(),
                )
            }
            (MenuItem::Harm, Input::Text(amount)) => (Some(ActionStart::Harm), amount),
            (MenuItem::Heal, Input::Text(amount)) => (Some(ActionStart::Heal), amount),
            (MenuItem::Typed, Input::Text(text)) => (None, text),
            (
                MenuItem::Harm | MenuItem::Heal | MenuItem::Typed,
                Input::Click | Input::Choice(_),
            ) => {
                return Ok(view::form(menu, part).into());
            }
            (MenuItem::Cleanse, _) if combat.fighters.iter().all(|one| one.marks.is_empty()) => {
                return Err(view::no_conditions().into());
            }
            (MenuItem::Cleanse, _) => {
                return Ok(Reply::Update(view::conditions(menu, &combat.in_public())).into());
            }
            (MenuItem::Condition(_), input) => {
                let (bearer, condition): (FighterId, String) = input.choice()?;
                let action = NewAction {
                    effects: vec![Verb::Remove(name::tidy(&condition)).on(Whom::Target)],
                    targets: Some(TargetList::Picked(vec![bearer])),
                    ..NewAction::default()
                };
                return self.perform(menu, ReadAction { user: None, action }).await;
            }
        };
        self.go_on(
            menu,
            PendingAction {
                start,
                text,
                ..pending
            },
            part != MenuItem::Typed,
        )
        .await
    }

    /// With `by_buttons`, the user had no way to name an ally, and so is asked even if it harms
    /// nobody.
    async fn go_on(
        self,
        menu: MenuId,
        pending: PendingAction,
        by_buttons: bool,
    ) -> Result<Outcome, Failure> {
        let combat = self.channel.table.in_play()?;
        let read = self.read_pending(&pending);
        let read = match read {
            // Once it has targets, it may not matter who does it.
            Err(Failure::Refused(refusal)) if matches!(*refusal, Refusal::WhichUser(_)) => {
                match actions::read_impersonal(combat, self.call, &pending) {
                    Some(action) if by_buttons || action.harms() => {
                        ReadAction { user: None, action }
                    }
                    Some(_) | None => return Err(Failure::Refused(refusal)),
                }
            }
            read => read?,
        };
        let user = read.user.and_then(|id| combat.fighter(id));
        let is_gm = combat.is_gm(self.call.actor.id);
        let has_allies = user.is_none_or(|user| {
            combat
                .fighters
                .iter()
                .any(|one| one.id != user.id && !one.is_enemy_of(user))
        });
        let could_be_for_another = read.action.has_target_effects()
            && (has_allies || (is_gm && read.action.title.is_none()));
        if read.action.targets.is_some()
            || !(read.action.harms() || read.action.gives() || (by_buttons && could_be_for_another))
        {
            return self.perform(menu, read).await;
        }

        if let Some(user) = user {
            user.check_pays(read.action.purchase(), self.table().moment())?;
        }
        let picker = TargetPicker::for_action(
            self.table(),
            user,
            &read.action,
            Aiming::Action(menu),
            !menu.is_opened_by(self.call.id),
        )?;
        self.db
            .stash_as(menu.into(), self.call, &Stashed::Action(pending))?;
        Ok(picker.into())
    }

    async fn perform(self, menu: MenuId, read: ReadAction) -> Result<Outcome, Failure> {
        let has_menu = !menu.is_opened_by(self.call.id);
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

pub fn open_menu(loaded: LoadedTable<'_, '_>, combat: CombatStamp) -> Result<Outcome, Failure> {
    let table = &loaded.channel.table;
    table.check_stamp(combat)?;
    let in_play = table.in_play()?;
    let combat = in_play.combat_stamp;
    let users = Users::new(in_play, loaded.call, None)?;
    let mut techniques = users.techniques();
    let can_pay = |one: &Technique| {
        users.who_knows(&one.name).is_ok_and(|user| {
            user.resources
                .can_afford(Purchase::of_technique(one), table.moment())
        })
    };
    techniques.retain(|one| {
        one.effects().is_some() && (one.price.variable == Variable::No || can_pay(one))
    });
    let menu = view::menu(
        loaded.call.id.into(),
        &techniques,
        users
            .usual()
            .map(|one| Seen::by(in_play.viewer(loaded.call.actor.id), one.clone())),
    );
    loaded.db.stash(
        loaded.call,
        &Stashed::Action(PendingAction {
            combat,
            start: None,
            text: String::new(),
            named: None,
        }),
    )?;
    Ok(Outcome::menu(menu, false))
}
