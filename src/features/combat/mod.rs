//! Running a combat or a duel: who is in it, its turns and its rules, damage by hand, and undo.

mod choices;
pub mod commands;
mod joining;
mod suggest;
pub mod view;

use serde::{Deserialize, Serialize};

use crate::{
    app::{
        Ambush, App, Failure, Focus, LoadedTable, Outcome, Pick, Press, at_table,
        input::{Role, Text},
        kits, lists, writing,
    },
    name::Tag,
    notation,
    notation::Quantity,
    resolver::{Game, Reserve},
    store::{Reader, Stashed},
    table,
    table::{
        Call, CombatStamp, Direction, MenuId, Person, Seen, SettingsPatch, StashId, TurnStamp,
        UserId, Viewer,
    },
    ui::{Button, Message, Style},
    view::ambush,
};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Request {
    Initiative(Option<String>),
    Duel(Option<String>),
    Next,
    Delay,
    /// Ends the fight, and opens another with the party and this list.
    NextFight(String),
    Join(Option<String>),
    Add {
        list: String,
        player: Option<Person>,
    },
    Adjust(String),
    Remove(String),
    Pass {
        fighter: String,
        to: Person,
    },
    MoveTurn(String),
    Rules(SettingsPatch),
    SeatGm(Person),
    AddGm(Person),
    End,
    /// The targets, and the amount before it is checked.
    HarmOrHeal(Direction, String, Reserve, i64),
    Mark {
        targets: String,
        condition: String,
        turns: Option<i64>,
    },
    Unmark {
        targets: String,
        condition: String,
    },
    Undo,
}

impl Request {
    pub fn texts(&mut self) -> Vec<Text<'_>> {
        match self {
            Self::Initiative(list) | Self::Join(list) | Self::Duel(list) => {
                vec![Text::new(Role::Participants, list)]
            }
            Self::Add { list, .. } | Self::NextFight(list) => {
                vec![Text::new(Role::Participants, list)]
            }
            Self::Adjust(list) => vec![Text::new(Role::Adjustments, list)],
            Self::Remove(list) | Self::Pass { fighter: list, .. } => {
                vec![Text::new(Role::Targets, list)]
            }
            Self::MoveTurn(fighter) => {
                vec![Text::new(Role::Name, fighter)]
            }
            Self::HarmOrHeal(_, targets, ..) => vec![Text::new(Role::Targets, targets)],
            Self::Mark {
                targets, condition, ..
            } => vec![
                Text::new(Role::Targets, targets),
                Text::new(Role::Condition, condition),
            ],
            Self::Unmark { targets, condition } => vec![
                Text::new(Role::Targets, targets),
                Text::new(Role::Name, condition),
            ],
            Self::Next
            | Self::Delay
            | Self::Rules(_)
            | Self::SeatGm(_)
            | Self::AddGm(_)
            | Self::End
            | Self::Undo => Vec::new(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Control {
    Start(TurnStamp),
    Activate(TurnStamp, Pick),
    /// One of the menus of sheets to join with.
    Sheet {
        #[serde(rename = "era")]
        combat: CombatStamp,
        menu: MenuId,
        part: u8,
    },
    Rematch(CombatStamp),
    Dismiss(UserId),
    /// Ends the combat with somebody still in wait.
    EndAnyway(TurnStamp),
    Loot(CombatStamp),
    ReadySheets(CombatStamp),
}

pub async fn handle(app: &App, call: Call, request: Request) -> Result<Outcome, Failure> {
    writing!(app, call, |db, dice| async {
        let mut earlier = Vec::new();
        if let Request::NextFight(_) = request {
            let loaded = LoadedTable::load(db, dice, &call).await?;
            earlier = loaded.channel.live_messages();
            loaded
                .act_showing(Focus::Rules, |referee| referee.end())
                .await?;
        }
        let loaded = LoadedTable::load(db, dice, &call).await?;
        Ok(loaded.typed().run(request).await?.outdating(earlier))
    })
}

pub async fn press(
    app: &App,
    call: Call,
    control: Control,
    press: Press,
) -> Result<Outcome, Failure> {
    at_table!(app, call, |loaded| loaded.press_panel(control, press).await)
}

pub async fn next(loaded: LoadedTable<'_, '_>, turn: TurnStamp) -> Result<Outcome, Failure> {
    loaded
        .in_turn(turn, Focus::Panel, |referee| referee.next_turn())
        .await
}

pub async fn end(loaded: LoadedTable<'_, '_>, turn: TurnStamp) -> Result<Outcome, Failure> {
    let combat = loaded.table().same_turn(turn)?;
    if let Some(ambush) = Ambush::told_to(loaded.call.actor.id, combat) {
        let anyway = Button::new(
            "Encerrar assim mesmo",
            Style::Danger,
            Control::EndAnyway(turn),
        );
        return Ok(ambush::reminder(&ambush).also(Some(anyway)).into());
    }
    loaded
        .in_turn(turn, Focus::Summary, |referee| referee.end())
        .await
}

pub async fn spring(
    loaded: LoadedTable<'_, '_>,
    stamp: CombatStamp,
    tag: Option<Tag>,
) -> Result<Outcome, Failure> {
    loaded.table().same_combat(stamp)?;
    loaded
        .act_showing(Focus::Panel, |referee| referee.spring(tag))
        .await
}

pub async fn redo(mut loaded: LoadedTable<'_, '_>, id: StashId) -> Result<Outcome, Failure> {
    let Some(Stashed::Undone(undone)) = loaded.db.stashed_in(loaded.call.channel, id).await? else {
        return Err(table::Refusal::NothingToRedo.into());
    };
    for exchange in &undone.exchanges {
        loaded = loaded.with_exchange(exchange.id).await?;
    }
    let was_live = loaded.table().live().is_ok();
    loaded
        .act(|referee| {
            referee.redo(id, *undone)?;
            let has_ended = was_live && referee.table().live().is_err();
            Ok(if has_ended {
                Focus::Summary
            } else {
                Focus::roster(referee.table())
            })
        })
        .await
}

pub async fn show_panel(loaded: LoadedTable<'_, '_>) -> Result<Outcome, Failure> {
    loaded.table().live()?;
    loaded.show(Focus::Panel).await
}

/// A private page of the list of fighters. A GM's has the secrets too.
pub async fn roster(
    db: &mut Reader<'_>,
    call: &Call,
    stamp: CombatStamp,
    page: u8,
) -> Result<Message, Failure> {
    let table = kits::equipped_table(db, call).await?;
    table.check_stamp(stamp)?;
    let combat = table.in_play()?;
    let viewer = combat.viewer(call.actor.id);
    Ok(view::roster(
        &Seen::by(viewer, combat.clone()),
        page,
        viewer == Viewer::Gm,
    ))
}

impl LoadedTable<'_, '_> {
    async fn run(self, request: Request) -> Result<Outcome, Failure> {
        let roster = Focus::roster(self.table());
        match request {
            Request::Initiative(list) => self.initiative(list.as_deref()).await,
            Request::Duel(list) => self.duel(list.as_deref()).await,
            Request::Next => {
                self.act_showing(Focus::Panel, |referee| referee.next_turn())
                    .await
            }
            Request::Delay => {
                self.act_showing(Focus::Panel, |referee| referee.delay_turn())
                    .await
            }
            Request::NextFight(list) => self.next_fight(&list).await,
            Request::Join(None) => self.join().await,
            Request::Join(Some(text)) => self.join_as(&text).await,
            Request::Add { list, player } => self.add(&list, player).await,
            Request::Adjust(list) => self.adjust(&list, roster).await,
            Request::Remove(typed) if let Some(tag) = self.table().ambusher(self.call, &typed) => {
                self.act_showing(Focus::Backstage, |referee| referee.call_off(tag))
                    .await
            }
            Request::Remove(fighter) => {
                self.act_showing(roster, |referee| referee.remove(&fighter))
                    .await
            }
            Request::Pass { fighter, to } => {
                self.act_showing(roster, |referee| referee.pass(&fighter, to))
                    .await
            }
            Request::MoveTurn(fighter) => {
                self.act_showing(Focus::Panel, |referee| referee.move_turn(&fighter))
                    .await
            }
            Request::Rules(patch) => {
                self.act_showing(Focus::Rules, |referee| referee.change_rules(patch))
                    .await
            }
            Request::SeatGm(person) => {
                self.act_showing(roster, |referee| referee.seat_gm(person))
                    .await
            }
            Request::AddGm(person) => {
                self.act_showing(Focus::Gms, |referee| referee.add_gm(person))
                    .await
            }
            Request::End => {
                self.act_showing(Focus::Summary, |referee| referee.end())
                    .await
            }
            Request::HarmOrHeal(direction, targets, reserve, amount) => {
                let amount = Quantity::AMOUNT.check(amount)?;
                self.act(|referee| {
                    referee
                        .harm_or_heal(&targets, reserve, amount, direction)
                        .map(Focus::Fighters)
                })
                .await
            }
            Request::Mark {
                targets,
                condition,
                turns,
            } => self.mark(&targets, &condition, turns).await,
            Request::Unmark { targets, condition } => {
                self.act(|referee| referee.unmark(&targets, &condition).map(Focus::Fighters))
                    .await
            }
            Request::Undo => self.undo().await,
        }
    }

    async fn press_panel(self, control: Control, press: Press) -> Result<Outcome, Failure> {
        let Press { input, message } = press;
        match control {
            Control::Start(turn) => {
                self.in_turn(turn, Focus::Panel, |referee| referee.start())
                    .await
            }
            Control::Activate(turn, pick) => {
                let id = match pick {
                    Pick::One(id) => id,
                    Pick::Several | Pick::Menu(_) => input.choice()?,
                };
                self.in_place_of(message)
                    .in_turn(turn, Focus::Panel, |referee| referee.activate(id))
                    .await
            }

            Control::Sheet { combat, menu, .. } => {
                self.table().check_stamp(combat)?;
                Ok(self.join_with_sheet(input.choice()?).await?.spending(menu))
            }
            Control::Dismiss(user) => {
                self.in_place_of(message)
                    .act_showing(Focus::Gms, |referee| referee.dismiss_gm(user))
                    .await
            }
            Control::EndAnyway(turn) => {
                self.in_turn(turn, Focus::Summary, |referee| referee.end())
                    .await
            }
            Control::ReadySheets(combat) => {
                self.in_place_of(message).give_ready_sheets(combat).await
            }
            Control::Loot(combat) => {
                self.act_showing(Focus::Party, |referee| referee.loot(combat))
                    .await
            }
            Control::Rematch(combat) => {
                self.act_showing(Focus::Panel, |referee| referee.rematch(combat))
                    .await
            }
        }
    }

    async fn adjust(self, list: &str, focus: Focus) -> Result<Outcome, Failure> {
        let mut setting = lists::list_setting(self.table(), self.call, Vec::new());
        setting.game = self.table().in_play()?.game;
        let list = notation::participants(list, &setting)?;
        self.act_showing(focus, |referee| referee.adjust(&list))
            .await
    }

    async fn mark(
        self,
        targets: &str,
        condition: &str,
        turns: Option<i64>,
    ) -> Result<Outcome, Failure> {
        let turns = turns
            .map(|turns| Quantity::TURNS.check(turns))
            .transpose()?;
        let game = self
            .table()
            .in_play()
            .map_or(Game::default(), |combat| combat.game);
        let mut infliction = notation::condition(condition, game)?;
        infliction.turns = turns.or(infliction.turns);
        self.act(|referee| referee.mark(targets, infliction).map(Focus::Fighters))
            .await
    }

    async fn undo(mut self) -> Result<Outcome, Failure> {
        let steps = self.db.last_undo_steps(&self.channel.table).await?;
        let mut focus = Focus::Panel;
        if let Some(last) = steps.first() {
            for id in last.disturbed.iter().map(|one| one.id).chain(last.exchange) {
                self = self.with_exchange(id).await?;
            }
            if last.before.ended {
                focus = Focus::Party;
            }
        }
        self.act_showing(focus, |referee| referee.undo(steps)).await
    }
}
