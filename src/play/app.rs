//! Sends each request to its use case, in the writer or on a reader.

use std::sync::Arc;

use futures_util::FutureExt;
use tokio::sync::Mutex;

use super::{
    CommandScope, Control, Failure, Fault, Field, Focus, Outcome, Press, Refusal, Request,
    SharedDice, commands, download,
    encounters::{self, Opposition},
    erasure, kits,
    loaded::LoadedTable,
    reports, rolls, sheet_form, sheets, suggest,
};
use crate::{
    app::{EncounterButton, Form, Input},
    config::Database,
    notation::spreadsheet,
    posts::{Channel, Panel, Post},
    resolver::{Defence, Dice},
    store::{self, Change, Store, WriterStats},
    table::{Call, ChannelId, ExchangeId, GuildId, Time},
};

/// Runs a use case in the writer, once for its interaction. Scripted dice that it draws and does
/// not keep are put back.
macro_rules! writing {
    ($app:expr, $call:ident, |$db:ident, $dice:pat_param| $work:expr) => {{
        let dice = $app.dice.clone();
        let written = $app
            .store
            .write(Some(($call.stamp, $call.now)), move |$db| {
                async move {
                    let mut dice = dice.lock().await;
                    dice.settle(false);
                    let $dice = &mut **dice;
                    let result: Result<Outcome, Failure> = $work.await;
                    dice.settle(result.is_ok());
                    result
                }
                .boxed()
            });
        written.await
    }};
}

/// Runs a use case in the writer, on the call's table.
macro_rules! at_table {
    ($app:expr, $call:ident, |$loaded:ident| $work:expr) => {
        writing!($app, $call, |db, dice| async {
            let $loaded = LoadedTable::load(db, dice, &$call).await?;
            $work
        })
    };
}

/// Runs a use case that changes nothing.
macro_rules! reading {
    ($app:expr, |$db:ident| $work:expr) => {
        $app.store
            .read(move |$db| async move { $work.await }.boxed())
            .await
    };
}

pub struct App {
    store: Store,
    dice: SharedDice,
}

impl App {
    pub async fn open(database: &Database, dice: Box<dyn Dice>) -> anyhow::Result<Self> {
        Ok(Self {
            store: Store::open(database).await?,
            dice: Arc::new(Mutex::new(dice)),
        })
    }

    pub async fn handle(&self, call: Call, mut request: Request) -> Result<Outcome, Failure> {
        request.prepare(&call)?;
        match request {
            Request::Table(command) => writing!(self, call, |db, dice| commands::run(
                db, dice, &call, command
            )),
            Request::Press(press) => self.press(call, press).await,
            Request::Sheet(command) => {
                writing!(self, call, |db, _| sheets::change(db, &call, command))
            }
            Request::Import(bytes) => {
                let import = tokio::task::spawn_blocking(move || spreadsheet::import(&bytes)).await;
                let import = import.map_err(|_| Failure::bug("the importer panicked"))??;
                writing!(self, call, |db, _| sheets::import(db, &call, import))
            }
            Request::ViewSheets(name) => reading!(self, |db| sheets::view(db, &call, name)),
            Request::EditSheet(name) => {
                reading!(self, |db| sheet_form::edit_named(db, &call, name))
            }
            Request::Encounter(command) => {
                writing!(self, call, |db, _| encounters::change(db, &call, command))
            }
            Request::ViewEncounters(name) => reading!(self, |db| encounters::view(db, &call, name)),
            Request::Simulate(list) => {
                self.simulate(call, list.map_or(Opposition::OpenCombat, Opposition::List))
                    .await
            }
            Request::Export => reading!(self, |db| sheets::export(db, &call)),
            Request::Roll { text, secret } => {
                let line = rolls::RollLine::read(&text)?;
                writing!(self, call, |db, dice| rolls::roll(
                    db, dice, &call, line, secret
                ))
            }
            Request::Chances { attack, defence } => {
                reading!(self, |db| reports::chances(db, &call, &attack, &defence))
            }
            Request::Luck(player) => reading!(self, |db| reports::luck(db, &call, player)),
            Request::History => reading!(self, |db| reports::history(db, &call)),
            Request::Help(topic) => Ok(Outcome::Help {
                topic,
                in_place: false,
            }),
            Request::Privacy => Ok(Outcome::Privacy(call.actor.id)),
        }
    }

    async fn press(&self, call: Call, press: Press) -> Result<Outcome, Failure> {
        let Press {
            control,
            input,
            message,
        } = press;
        match control {
            Control::Dice(id, side, action) => at_table!(self, call, |loaded| {
                let loaded = loaded.in_place_of(message);
                loaded
                    .on_card(id, |referee| referee.move_dice(id, side, action))
                    .await
            }),
            Control::Defend(id) => at_table!(self, call, |loaded| {
                loaded.in_place_of(message).press_defend(id, input).await
            }),
            Control::Respond(id, response) => at_table!(self, call, |loaded| {
                let loaded = loaded.in_place_of(message);
                loaded
                    .on_card(id, |referee| {
                        referee.answer(id, Defence::from(response).into())
                    })
                    .await
            }),
            Control::Cancel(id) => at_table!(self, call, |loaded| {
                loaded
                    .in_place_of(message)
                    .on_card(id, |referee| referee.cancel(id))
                    .await
            }),
            Control::Target(id, _) => at_table!(self, call, |loaded| {
                let targets = input.choices()?;
                loaded
                    .in_place_of(message)
                    .on_card(id, |referee| referee.aim(id, targets))
                    .await
            }),
            Control::Show(id) => at_table!(self, call, |loaded| loaded.show_card(id).await),
            Control::ShowOne => {
                at_table!(self, call, |loaded| loaded.show_card(input.choice()?).await)
            }

            Control::Start(turn) => at_table!(self, call, |loaded| {
                loaded
                    .in_turn(turn, Focus::Panel, |referee| referee.start())
                    .await
            }),
            Control::Next(turn) => at_table!(self, call, |loaded| {
                loaded
                    .in_turn(turn, Focus::Panel, |referee| referee.next_turn())
                    .await
            }),
            Control::End(turn) => at_table!(self, call, |loaded| {
                loaded
                    .in_turn(turn, Focus::Summary, |referee| referee.end())
                    .await
            }),
            Control::Attack(turn) => {
                at_table!(self, call, |loaded| loaded.open_attack_menu(turn).await)
            }
            Control::Menu(choices, part) => at_table!(self, call, |loaded| loaded
                .choose(choices, part, input)
                .await),
            Control::Join(combat) => at_table!(self, call, |loaded| {
                loaded.in_place_of(message).press_join(combat, input).await
            }),
            Control::Sheet { combat, menu, .. } => at_table!(self, call, |loaded| {
                loaded.pick_sheet(combat, menu, input).await
            }),
            Control::Add(combat) => at_table!(self, call, |loaded| {
                loaded.in_place_of(message).press_add(combat, input).await
            }),
            Control::Rematch(combat) => at_table!(self, call, |loaded| {
                let loaded = loaded.with_party().await?;
                loaded
                    .act_showing(Focus::Panel, |referee| referee.rematch(combat))
                    .await
            }),
            Control::ShowPanel => at_table!(self, call, |loaded| loaded.show_panel().await),
            Control::Roster {
                combat,
                page,
                secret,
                turning,
            } => {
                reading!(self, |db| reports::roster(
                    db, &call, combat, page, secret, turning
                ))
            }

            Control::Help => Ok(Outcome::Help {
                topic: input.choice()?,
                in_place: true,
            }),
            Control::Restore(id) => writing!(self, call, |db, _| sheets::restore(db, &call, id)),
            Control::Reveal(id) => writing!(self, call, |db, _| rolls::reveal(db, &call, id)),
            Control::Download(user) | Control::Erase(user) | Control::Confirm(user)
                if user != call.actor.id =>
            {
                Err(Refusal::GONE.into())
            }
            Control::Download(_) => download::download(&self.store, call.actor.id).await,
            Control::Erase(user) => Ok(Outcome::ConfirmErasure(user)),
            Control::Confirm(_) => self.erase(call).await,

            Control::Technique(id, side, tag) => at_table!(self, call, |loaded| {
                let loaded = loaded.in_place_of(message);
                loaded
                    .on_card(id, |referee| referee.use_technique(id, side, tag))
                    .await
            }),
            Control::FollowUp(id, place) => {
                at_table!(self, call, |loaded| loaded.press_follow_up(id, place).await)
            }
            Control::Strike(turn, attacks_made, tag) => at_table!(self, call, |loaded| loaded
                .press_strike(turn, attacks_made, tag)
                .await),
            Control::Aim(aiming, pick) => at_table!(self, call, |loaded| loaded
                .with_party()
                .await?
                .pick_targets(aiming, pick, input)
                .await),
            Control::Use(combat) => at_table!(self, call, |loaded| loaded.open_use_menu(combat)),
            Control::Deed(menu, part) => at_table!(self, call, |loaded| loaded
                .choose_deed(menu, part, input)
                .await),

            Control::EditSheet(tag) => reading!(self, |db| sheet_form::edit_tagged(db, &call, tag)),
            Control::NewSheet(origin) => Ok(Outcome::Models(call.stamp, origin)),
            Control::Model(menu, origin) => sheet_form::model(menu, origin, &input),
            Control::Correct(id, origin) => {
                reading!(self, |db| sheet_form::correct(db, &call, id, origin))
            }
            Control::SaveSheet(origin) => match input {
                Input::Text(text) => at_table!(self, call, |loaded| loaded
                    .save_sheet_text(origin, text)
                    .await),
                Input::Click | Input::Choice(_) => {
                    Ok(Outcome::Form(Form::Sheet(origin, String::new())))
                }
            },

            Control::Rest => at_table!(self, call, |loaded| loaded
                .act_showing(Focus::Party, |referee| referee.rest())
                .await),
            Control::NewCombat => at_table!(self, call, |loaded| {
                let loaded = loaded.with_party().await?;
                loaded
                    .act_showing(Focus::Panel, |referee| referee.open_with_party())
                    .await
            }),
            Control::BringParty(combat) => at_table!(self, call, |loaded| loaded
                .in_place_of(message)
                .bring_party(combat)
                .await),
            Control::Encounter(tag, EncounterButton::Open) => {
                at_table!(self, call, |loaded| loaded.open_encounter(tag).await)
            }
            Control::Encounter(tag, EncounterButton::Simulate) => {
                self.simulate(call, Opposition::Encounter(tag)).await
            }
            Control::Activate(turn, pick) => at_table!(self, call, |loaded| loaded
                .in_place_of(message)
                .press_activate(turn, pick, input)
                .await),
        }
    }

    async fn simulate(&self, call: Call, opposition: Opposition) -> Result<Outcome, Failure> {
        let prepared = reading!(self, |db| encounters::prepare(db, &call, opposition));
        encounters::simulate(prepared?).await
    }

    async fn erase(&self, call: Call) -> Result<Outcome, Failure> {
        let now = call.now;
        let begun = self.store.write(Some((call.stamp, now)), move |db| {
            async move { erasure::begin(db, &call).await }.boxed()
        });
        let changed = erasure::finish(&self.store, &self.dice, begun.await?, now).await?;
        Ok(Outcome::Erased(changed))
    }

    /// Goes on with the erasures that were cut short, and gives the channels whose combats changed.
    pub async fn finish_erasures(&self, now: Time) -> Result<Vec<ChannelId>, Failure> {
        let mut changed = Vec::new();
        for unfinished in self.store.read(|db| db.erasures().boxed()).await? {
            changed.extend(erasure::finish(&self.store, &self.dice, unfinished, now).await?);
        }
        Ok(changed)
    }

    pub async fn suggest(
        &self,
        call: Call,
        field: Field,
        typed: String,
    ) -> Result<Vec<String>, Failure> {
        reading!(self, |db| suggest::suggest(db, &call, field, &typed))
    }

    /// With its open exchanges, and `also` one that may be closed.
    pub async fn channel(&self, id: ChannelId, also: Option<ExchangeId>) -> Result<Channel, Fault> {
        reading!(self, |db| async {
            let mut channel = db.channel(id).await?;
            kits::equip_combat(db, &mut channel.table, None).await?;
            if let Some(exchange) = also {
                channel.include(db.exchange(id, exchange).await?);
            }
            Ok(channel)
        })
    }

    pub async fn command_scopes(&self) -> Result<Vec<CommandScope>, Fault> {
        reading!(self, |db| db.command_scopes())
    }

    pub async fn note_command_scopes(&self, scopes: Vec<CommandScope>) -> Result<(), Fault> {
        self.store
            .write(None, move |db| {
                async move { db.set_command_scopes(&scopes) }.boxed()
            })
            .await
    }

    /// Says in what state a database is, without changing it.
    pub async fn examine_database(database: &Database) -> anyhow::Result<String> {
        store::examine(database).await
    }

    /// Notes which message holds a combat's panel or card, and gives the latest panel.
    pub async fn note_posted(
        &self,
        channel: ChannelId,
        post: Post,
        now: Time,
    ) -> Result<Panel, Fault> {
        let written = self.store.write(None, move |db| {
            async move {
                let before = db.channel(channel).await?;
                let mut after = before.clone();
                after.note_posted(post);
                db.save_state(
                    Change {
                        before: &before,
                        after: &after,
                    },
                    now,
                )?;
                Ok(after.panel)
            }
            .boxed()
        });
        written.await
    }

    /// Applies the retention rules, in batches between which tables get their turn.
    pub async fn sweep(&self, now: Time) -> Result<(), Fault> {
        while self
            .store
            .write(None, move |db| db.sweep(now).boxed())
            .await?
        {}
        Ok(())
    }

    pub async fn note_guilds(&self, guilds: Vec<GuildId>, now: Time) -> Result<(), Fault> {
        self.store
            .write(None, move |db| {
                async move { db.note_guilds(&guilds, now) }.boxed()
            })
            .await
    }

    pub async fn check_writer(&self, now: Time) -> Result<(), Fault> {
        self.store
            .write(None, move |db| db.heartbeat(now).boxed())
            .await
    }

    pub fn writer_stats(&self) -> &WriterStats {
        self.store.stats()
    }

    pub async fn close(&self) {
        self.store.close().await;
    }
}
